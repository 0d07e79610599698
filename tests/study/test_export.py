import csv

import pytest

from sparring.interest import measure_log
from sparring.study.export import export_study
from sparring.study.play import start_match, store_progress
from sparring.study.store.matches import MatchKey
from sparring.study.store.visits import update_visit
from tests.study.studies import arrive, body, desk_of, walk, write_study

MOVES = [
    {"type": "visit", "step": 1, "opponent": "orc", "x": 1, "y": 1},
    {"type": "visit", "step": 2, "opponent": "orc", "x": 2, "y": 1},
    {"type": "visit", "shop": "smithy"},
]
GAMES = [
    *MOVES,
    {"type": "end", "step": 5, "killed": True},
    *MOVES,
    {"type": "end", "step": 9, "killed": False},
    *MOVES,
    {"type": "=cmd()"},
]


@pytest.fixture
def export(tmp_path):
    study = write_study(tmp_path)
    with desk_of(study) as desk:
        visit = arrive(desk, recruiter_id="@boss")
        start_match(desk, MatchKey(1, 1), "run")
        store_progress(desk, visit, body(position=1, events=GAMES))
        walk(desk, visit, "done", more_fun="second", comments='=1+1\n"two", <script>\ud800')
        arrive(desk, "done", pilot=True)
        update_visit(desk.db, arrive(desk, "done").number, exclusion="-did not play")
    export_study(study, tmp_path / "export")
    return tmp_path / "export"


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_peoples_text_stays_text(export):
    comment = next(row for row in rows(export / "answers.csv") if row["question"] == "comments")
    assert comment["answer"] == '\'=1+1\n"two", <script>?'
    cells = [cell for path in export.iterdir() for row in rows(path) for cell in row.values()]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_everyone_is_exported_with_a_status_but_only_finishers_vote(export):
    people = rows(export / "participants.csv")
    assert [person["status"] for person in people] == ["finished", "pilot", "excluded"]
    first, second = people[0]["first"], people[0]["second"]
    vote = {"participant": "1", "first": first, "second": second, "winner": second}
    assert rows(export / "votes.csv") == [vote]
    about = {
        (row["question"], row["position"]): row["version"]
        for row in rows(export / "answers.csv")
        if row["participant"] == "1"
    }
    assert (about["fun", "1"], about["fun", "2"], about["more_fun", ""]) == (first, second, second)


def test_the_codebook_explains_every_column_and_question(export):
    book = rows(export / "codebook.csv")
    for name in {path.name for path in export.iterdir()} - {"codebook.csv"}:
        explained = [row["name"] for row in book if (row["file"], row["kind"]) == (name, "column")]
        assert (export / name).read_text("utf-8-sig").splitlines()[0].split(",") == explained
    asked = {row["question"] for row in rows(export / "answers.csv")}
    assert asked == {row["name"] for row in book if row["kind"] == "question"}


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_outside_games_moves_become_a_play_log(export):
    (measured,) = measure_log(export / "play-log.csv").versions.values()
    assert (measured.games, measured.kill_rate, measured.metric.cells) == (2, 0.5, 2)


def test_an_export_leaves_nothing_of_an_earlier_one(export, tmp_path):
    export_study(write_study(tmp_path / "empty"), export)
    assert not (export / "play-log.csv").exists()
    assert rows(export / "answers.csv") == []


def study_of(folder, events):
    """One finisher, whose first game sent these events."""
    study = write_study(folder)
    with desk_of(study) as desk:
        visit = arrive(desk)
        start_match(desk, MatchKey(1, 1), "run")
        store_progress(desk, visit, body(position=1, events=events))
        walk(desk, visit, "done")
    return study


def test_events_are_read_as_a_play_logs_cells_are(tmp_path):
    spellings = [True, 1, 1.0, "1", "True", " yes", False, 0, 0.0, "false", "No", None]
    move = {"type": "visit", "step": "1", "opponent": 0, "x": "2.5", "y": 1.0}
    ends = [{"type": "end", "step": 5.0, "killed": killed} for killed in spellings]
    export_study(study_of(tmp_path, [e for end in ends for e in (move, end)]), tmp_path / "out")
    log = rows(tmp_path / "out/play-log.csv")
    assert [row["killed"] for row in log[1::2]] == ["1"] * 6 + ["0"] * 6
    assert {(row["opponent"], row["x"]) for row in log[::2]} == {("0", "2.5")}
    assert rows(tmp_path / "out/left-out.csv") == []


def test_whatever_is_left_out_is_counted_and_said(cli, tmp_path):
    unknown = {"type": "end", "step": 2, "killed": "perhaps"}
    far = {**MOVES[1], "x": 1e300}
    reloaded, whole = MOVES[:2], [*MOVES[:2], far, {"type": "end", "step": 5, "killed": 1}]
    study_of(tmp_path / "s", [*MOVES, unknown, *reloaded, *whole, *MOVES[:2]])
    said = cli("study", "export", "s").stderr
    left_out = rows(tmp_path / "s/export/left-out.csv")
    assert {row["what"][:17]: row["count"] for row in left_out} == {
        "'visit' and 'end'": "2",
        "a version's only ": "1",
        "games whose 'end'": "1",
        "games with no end": "2",
        "the whole file, a": "1",
    }
    assert all(f"{row['what']} ({row['count']})." in said for row in left_out)


def test_people_who_do_not_count_are_counted(export):
    votes = {r["what"]: r["count"] for r in rows(export / "left-out.csv") if "votes" in r["file"]}
    assert votes == {f"people with the status '{status}'": "1" for status in ("pilot", "excluded")}
