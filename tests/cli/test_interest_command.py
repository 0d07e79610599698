import pytest

from tests.interest.logs import HEADER, csv_text, log_rows, save

HOSTILE = "<img src=x> [bold] $x$"
TWO_VERSIONS = csv_text(
    [[*row, name] for name, width in (("old", 2), (HOSTILE, 6)) for row in log_rows(width=width)],
    [*HEADER, "version"],
)


def test_json_is_one_object_and_warnings_stay_apart(cli, samples):
    result = cli.json("interest", samples / "play-log-v1.csv", "--t-max", 20, "--cell-size", 0.5)
    assert {"interest", "challenge", "behaviour_diversity", "spatial_diversity"} < set(result)
    assert result["interval"][0] <= result["interest"] <= result["interval"][1]
    assert (result["games"], result["t_max"], result["cells"]) == (3, 20, 5)
    assert result["inferred"] == ["t_min", "cells"]


def test_text_gives_versions_differences_and_what_was_inferred(cli):
    output = cli("interest", save(cli.folder / "log.csv", TWO_VERSIONS), "--cells", 50).stdout
    assert f"'old' minus '{HOSTILE}'" in output
    assert "Inferred: t_min from the quickest kill, t_max from the longest game, a cell" in output


def test_a_bad_log_gets_one_line(cli):
    save(cli.folder / "log.xlsx", b"PK\x03\x04")
    assert "log.xlsx: this is a spreadsheet workbook" in cli.error("interest", "log.xlsx")


def test_the_report_cannot_replace_the_log(cli):
    log = save(cli.folder / "log.csv", TWO_VERSIONS)
    assert "it was left alone" in cli.error("interest", log, "--report", "./log.csv")


def test_a_large_log_leaves_nothing_at_home_or_in_the_working_folder(fresh_cli, monkeypatch):
    log = save(fresh_cli.folder / "log.csv", csv_text(log_rows(games=1000)))
    monkeypatch.setenv("HOME", str(fresh_cli.folder))
    assert fresh_cli.json("interest", log)["games"] == 1000
    assert list(fresh_cli.folder.iterdir()) == [log]


@pytest.mark.parametrize(
    ("log", "plots", "verdict"),
    [
        pytest.param(TWO_VERSIONS, 4, f"'{HOSTILE}' scores highest", id="versions"),
        pytest.param(csv_text(log_rows()), 2, "over 24 games", id="one version"),
        pytest.param(csv_text([[n, n, "", "", "", 1] for n in (1, 2)]), 2, "weakest", id="bare"),
    ],
)
def test_the_report_fits_a_phone_and_keeps_text_as_text(cli, page, log, plots, verdict):
    cli("interest", save(cli.folder / "log.csv", log), "--report", "out/report.html")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((cli.folder / "out/report.html").as_uri())
    assert verdict in page.inner_text(".verdict")
    assert page.locator(".plot svg").count() == plots
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_pacman_log_gives_the_figures_of_its_evaluation(cli):
    played = cli.json("pacman", "evaluate", "--games", 30, "--seed", 1, "--log", "log.csv")
    limits = ("--t-min", played["t_min"], "--t-max", played["t_max"], "--cells", played["cells"])
    logged = cli.json("interest", "log.csv", *limits)
    for name in (*played["intervals"], "interval", "games", "early_kills", "stalled_turns"):
        assert logged[name] == pytest.approx(played[name], abs=1e-12)
    assert logged["stalled_turns"] is not None


def test_what_the_score_hides_is_in_the_text_the_json_and_the_report(cli, page):
    rows = [[g, step, "a", 0, 0, 1] for g in range(20) for step in range(10 if g % 2 else 100)]
    log = save(cli.folder / "log.csv", csv_text(rows))
    output = cli("interest", log, "--report", "report.html").stdout
    assert "Early kills: 50%" in output
    assert "Stalled turns: 100%" in output
    result = cli.json("interest", log)
    assert (result["early_kills"], result["stalled_turns"]) == (0.5, 1)
    page.goto((cli.folder / "report.html").as_uri())
    assert page.locator("#early_kills td, #stalled_turns td").all_inner_texts() == ["50%", "100%"]
    assert page.locator(".warning").all_inner_texts() == result["cautions"]
    assert [caution.split()[0] for caution in result["cautions"][-2:]] == ["50%", "100%"]


def test_pacman_evaluate_warns_of_early_kills(cli):
    run = cli("pacman", "evaluate", "--games", 30, "--t-max", 5000)
    assert "Early kills: 100% of kills" in run.stdout
    assert "Warning: 100% of kills come in the first fifth" in run.stderr
