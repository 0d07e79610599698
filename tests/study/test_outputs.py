"""What the commands write is private, and keeps who people are apart from what they said."""

import csv
import os
import sys

import pytest

from sparring.study.store.visits import delete_visit
from tests.forked import USUAL_UMASK
from tests.study.store.test_erasure import crowded, delete_evens, traced
from tests.study.studies import SMALL, arrive, desk_of, write_study

PROLIFIC = "https://app.prolific.com/submissions/complete?cc=C1ABCDEF"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")


def recruited(folder, url=""):
    """Returns the codes that Sparring made for its two finishers."""
    with desk_of(write_study(folder, f'completion_url = "{url}"\n{SMALL}')) as desk:
        finishers = [arrive(desk, "done", recruiter_id=name) for name in ("id-zoe", "=id-amy")]
        arrive(desk, recruiter_id="id-max")
        arrive(desk, "done", pilot=True)
    return [visit.completion_code for visit in finishers]


def open_to_others(*roots):
    paths = [path for root in roots for path in (root, *root.rglob("*"))]
    return [path for path in paths if path.stat().st_mode & 0o077]


@pytest.fixture
def usual_umask():
    before = os.umask(USUAL_UMASK)
    yield
    os.umask(before)


def test_no_export_or_report_says_who_someone_is(cli, tmp_path):
    codes = recruited(tmp_path / "s")
    cli("study", "export", "s")
    cli("study", "report", "s")
    for path in (*(tmp_path / "s/export").iterdir(), tmp_path / "s/report.html"):
        text = path.read_text("utf-8")
        assert [word for word in ("id-zoe", "id-max", *codes) if word in text] == [], path


@pytest.mark.parametrize(
    ("url", "shown"),
    [("", None), (PROLIFIC, "C1ABCDEF"), ("https://example.org/?survey_code={id}", "")],
)
def test_payments_hold_the_code_that_was_shown_and_no_link_to_answers(cli, tmp_path, url, shown):
    zoe, amy = (own if shown is None else shown for own in recruited(tmp_path / "s", url))
    for _ in range(2):
        cli("study", "payments", "s")
    with (tmp_path / "s/payments.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["recruiter_id", "completion_code", "reached_the_end"],
            ["'=id-amy", amy, "yes"],
            ["id-max", "", "no"],
            ["id-zoe", zoe, "yes"],
        ]
    assert "left alone" in cli.error("study", "payments", "s", "--out", "s/study.toml")


@posix_only
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("report", "report.html"),
        ("export", "export"),
        ("backup", "backups"),
        ("payments", "payments.csv"),
    ],
)
def test_only_the_owner_can_read_what_a_command_writes(cli, tmp_path, command, name):
    recruited(tmp_path / "s")
    cli("study", command, "s")
    cli("study", command, "s", "--out", name)
    assert open_to_others(tmp_path / "s" / name, tmp_path / name) == []


@posix_only
@pytest.mark.usefixtures("usual_umask")
def test_outputs_that_were_open_are_closed_and_nothing_else_is(cli, tmp_path):
    recruited(tmp_path / "s")
    for name in ("export", "backups", "art"):
        (tmp_path / "s" / name).mkdir()
    cli("study", "report", "s")
    cli("study", "new", "other")
    assert open_to_others(tmp_path / "s/export", tmp_path / "s/backups") == []
    others = [tmp_path / "s/art", tmp_path / "other/study.toml"]
    assert open_to_others(*others) == others


def test_a_backup_made_in_mid_erasure_has_no_traces(cli, tmp_path):
    study = write_study(tmp_path / "s")
    with crowded(study.database) as db:
        delete_evens(db)
        delete_visit(db, 1)
        cli("study", "backup", "s", "--out", "copy")
    assert traced(tmp_path / "copy/study.sqlite") == set(range(3, 60, 2))
