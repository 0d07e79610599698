import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from sparring import SparringError
from sparring.study.folder import Study, back_up
from sparring.study.store.visits import all_visits
from tests.study.studies import SMALL, arrive, desk_of, write_study

WITH_FILE = SMALL.replace(
    'url = "http://127.0.0.1:9/1/"', 'game = "arena"\nsettings.rulebook = "r.toml"'
)


@pytest.fixture
def answered(tmp_path):
    (tmp_path / "r.toml").write_text('start = "patrol"\n')
    study = write_study(tmp_path, WITH_FILE)
    with desk_of(study) as desk:
        arrive(desk, "done")
    return study


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (
            "Which was more fun?",
            "Which was less fun?",
            "questions.more_fun: its text was 'Which was more",
        ),
        ("questions.comments", "questions.remarks", "questions.comments: it has been removed"),
        ("per_version = true", "", "questions.fun: its per_version"),
        ("9/2/", "9/4/", "versions.wary: its address"),
        ("[versions.wary]", '[versions.new]\ngame = "arena"\n[versions.wary]', "versions: it was"),
        ("match = 1", "match = 2", "times.match: it was 1"),
        ("break = 0", "break = 5", "times.break: it was 0"),
        ("[texts]", '[practice]\ngame = "arena"\n[texts]', "practice: it has been added"),
    ],
)
def test_an_edit_that_changes_what_answers_mean_is_refused(answered, old, new, complaint):
    edited = write_study(answered.folder, WITH_FILE.replace(old, new))
    with pytest.raises(SparringError, match=complaint):
        edited.results()
    with pytest.raises(SparringError, match=complaint), desk_of(edited):
        pass


def test_so_is_an_edit_of_a_versions_file_but_not_of_its_line_ends(answered):
    (answered.folder / "r.toml").write_bytes(b'start = "patrol"\r\n')
    assert Study.open(answered.folder).results().participants
    (answered.folder / "r.toml").write_text('start = "hide"\n')
    with pytest.raises(SparringError, match=r"'r\.toml' has been changed"):
        Study.open(answered.folder).results()


def test_harmless_edits_are_allowed_and_a_new_plan_is_disclosed(answered):
    text = WITH_FILE.replace("We keep", "We store").replace(
        "wary]", 'wary]\nlabel = "W"\nhours = 3'
    )
    edited = write_study(
        answered.folder, text + '[questions.new]\nkind = "yes_no"\ntext = "?"', planned=1
    )
    with desk_of(edited):
        assert edited.results().first_planned == 6
    with pytest.raises(SparringError, match=r"questions\.new"):
        write_study(answered.folder, text).results()


def test_a_pilot_leaves_the_design_open(tmp_path):
    with desk_of(write_study(tmp_path)) as desk:
        arrive(desk, pilot=True)
    edited = write_study(tmp_path, SMALL.replace("wary", "alert"), planned=12)
    with desk_of(edited) as desk:
        assert all_visits(desk.db)[0].token_hash is None
        arrive(desk, "done")
    assert edited.results().first_planned is None


def test_a_backup_of_a_live_study_is_whole_where_a_copy_of_the_file_is_not(
    answered, tmp_path_factory
):
    elsewhere = tmp_path_factory.mktemp("copy")
    with desk_of(answered) as desk:
        arrive(desk, "done")
        for name in ("study.toml", "r.toml", "study.sqlite"):
            shutil.copy(answered.folder / name, elsewhere)
        backups = [back_up(answered.folder), back_up(answered.folder)]
    assert len(Study.open(elsewhere).results().participants) == 1
    for backup in backups:
        assert sorted(path.name for path in backup.iterdir()) == [
            "r.toml",
            "study.sqlite",
            "study.toml",
        ]
        assert Study.open(backup).results() == answered.results()


def test_nothing_is_overwritten(answered):
    with pytest.raises(SparringError, match="already a study"):
        Study.create(answered.folder, "arena")
    with pytest.raises(SparringError, match="already exists"):
        back_up(answered.folder, answered.folder)


def test_a_build_that_is_not_there_is_named(tmp_path):
    with pytest.raises(SparringError, match=r"'game\.zip', is not a file"):
        write_study(
            tmp_path, SMALL.replace('url = "http://127.0.0.1:9/1/"', 'download = "game.zip"')
        )


def test_a_newer_or_foreign_database_is_refused(answered):
    for pragma, complaint in [("user_version=2", "newer"), ("application_id=0", "not a study")]:
        with closing(sqlite3.connect(answered.database)) as db:
            db.execute(f"PRAGMA {pragma}")
        with pytest.raises(SparringError, match=complaint):
            answered.results()


def test_a_database_with_any_page_lost_is_refused(answered):
    sound = answered.database.read_bytes()
    for start in range(0, len(sound), 4096):
        cut = sound[: start + 1000]
        for damaged in (sound[:start] + bytes(4096) + sound[start + 4096 :], cut):
            answered.database.write_bytes(damaged)
            with pytest.raises(SparringError, match="go back to a backup"):
                answered.results()


def test_the_first_stored_format_still_loads(samples, tmp_path):
    shutil.copy(samples / "study-v1.toml", tmp_path / "study.toml")
    shutil.copy(samples / "study-v1.sqlite", tmp_path / "study.sqlite")
    study = Study.open(tmp_path)
    with desk_of(study, time.time()) as desk:
        arrive(desk, "done")
    people = study.results().participants
    assert len(people) == 3
    assert all(match.events and match.seconds for match in people[0].matches)
