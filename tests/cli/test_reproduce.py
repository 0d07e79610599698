import csv
import time
from statistics import fmean

import pytest

from tests import forked
from tests.conftest import Command
from tests.pacman.reproduction.builders import MAZE

ODD_NAME = "=<b>&$x$"
BRIEF = ("--games", 100, "--fresh-games", 200)
SMALL = ("--generations", 2, "--population", 6, "--trainings", 3, *BRIEF)
SWEEP = (
    *("pacman", "reproduce", "--out", "out", *SMALL, "--player", "adv"),
    *("--stage", "normal", "--stage", f"{ODD_NAME}.lay", "--period", 50, "--period", 200),
)


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    (folder / f"{ODD_NAME}.lay").write_text(MAZE)
    return folder / "out", Command(folder).json(*SWEEP)


def rows(path, **wanted):
    with path.open(newline="") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def test_the_summary_follows_from_the_tables(swept):
    out, summary = swept

    def level(arm):
        best = rows(out / "online.csv", entropy="visited", period="200", arm=arm, team="best")
        assert len(best) == 6
        return fmean(float(row["interest"]) for row in best)

    gains = {(g["part"], g["entropy"], g["period"]): g["gain"] for g in summary["gains"]}
    selection = gains["selection", "visited", 200]
    assert selection == pytest.approx(level("evolved") - level("drift"), abs=1e-5)
    fixed = rows(out / "fixed.csv", entropy="stage", stage="normal")
    gap = fmean(abs(float(row["interest"]) - float(row["published"])) for row in fixed)
    assert summary["claims"][0]["estimate"] == pytest.approx(gap, abs=1e-5)
    assert len(rows(out / "claims.csv")) == len(summary["claims"])


def test_a_stage_s_name_is_no_formula_and_has_no_published_figure(swept):
    assert len(rows(swept[0] / "fixed.csv", stage=f"'{ODD_NAME}", published="")) == 9


def test_a_class_is_never_relabelled(swept):
    for row in rows(swept[0] / "offline.csv"):
        spatial = float(row["spatial_diversity"])
        index = (spatial >= 0.55) + (spatial >= 0.65)
        assert row["class"] == ("hybrid", "blocking", "aggressive")[index]


@pytest.mark.parametrize("width", [1280, 390])
def test_the_report_stands_alone_and_fits(swept, page, width):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((swept[0] / "report.html").as_uri())
    assert len(requests) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".claim").count() == 18
    assert page.locator(".plot svg").count() == 3 + 2 * (2 + 2 + 2)
    assert page.locator("#sweep").is_visible()
    assert "--generations 2" in page.locator(".warning").inner_text()
    assert ODD_NAME in page.locator("main").inner_text()
    assert page.locator("b").count() == 0


def test_ctrl_c_keeps_finished_jobs_and_the_same_command_goes_on(cli, tmp_path):
    (tmp_path / "mine.lay").write_text(MAZE)
    words = ["pacman", "reproduce", "--out", "out", *SMALL, "--quick", "--stage", "mine.lay"]
    with forked.started([*words, "--generations", 1_000_000], tmp_path) as run:
        while run.process.is_alive() and not list(tmp_path.glob("out/jobs/*.json")):
            time.sleep(0.05)
        stopped = run.interrupt()
    assert stopped.returncode == 130
    assert "run the same command to go on" in stopped.stderr
    assert "Traceback" not in stopped.stderr
    kept = len(list(tmp_path.glob("out/jobs/*.json")))
    printed = cli(*words).stdout
    assert f"({54 - kept} jobs run, {kept} reused)" in printed
    assert "quick trial" in printed


def test_seeds_run_one_at_a_time_are_pooled_and_shown_apart(cli, tmp_path):
    (tmp_path / "mine.lay").write_text(MAZE)
    words = ("pacman", "reproduce", "--out", "out", *BRIEF, "--stage", "mine.lay")
    words += ("--entropy", "stage", "--player", "rb", "--start", "trained")
    alone = cli.json(*words, "--seed", 2)["claims"]
    printed = cli(*words, "--seed", 1, "--seed", 2).stdout
    assert "(8 jobs run, 8 reused)" in printed
    assert printed.index("this paper tests") < printed.index("earlier work") < printed.index("Our")
    table = rows(tmp_path / "out" / "claims.csv")
    assert [row["seed_2"] for row in table] == [claim["verdict"] for claim in alone]
    origins = {row["claim"]: row["origin"] for row in table if row["origin"] != "paper"}
    assert origins == {
        **dict.fromkeys(("stays-high", "adapts"), "earlier"),
        **dict.fromkeys(("selection-helps", "trial-helps"), "control"),
    }
    assert "Seed 2: " in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_a_file_in_place_of_the_folder_is_refused(cli, tmp_path):
    (tmp_path / "out").write_text("mine")
    assert "cannot write in" in cli.error("pacman", "reproduce", "--out", "out")
