import contextlib
import json

import numpy as np
import pytest
from hypothesis import given

from sparring import SparringError
from sparring.director import Director, Roster
from sparring.director.forecast import Forecast
from sparring.interest import Episodes, Metric
from tests.director.duels import METRIC, duel_roster, games
from tests.mutations import damaged_bytes, damaged_data

PAIRS = {"rat": {"a": games(30), "b": games(5)}, "ogre": {"a": games(90), "b": games(55)}}
SMALL = Roster.from_episodes(PAIRS, METRIC, data={"ogre": {"health": 30}}).to_dict()


def test_games_are_summed_up_by_hand():
    episodes = Episodes.from_visits([3, 34, 100, 60], [True, True, True, False], [[1, 1]] * 4)
    matchup = Roster.from_episodes({"foe": {"bot": episodes}}, METRIC).matchups["foe"]["bot"]
    # Periods end at 10 + 90 (n / 8)²: the fifth runs from 32.5 to 45.2.
    assert matchup == ((1, 0, 0, 0, 1, 0, 0, 1), 1, 0.5)
    assert matchup.kill_rate == 0.75


@pytest.mark.parametrize("options", [{}, {"weights": (3, 1, 1), "challenge_exponent": 2}])
def test_forecast_interest_agrees_with_the_metric(options):
    rng, metric = np.random.default_rng(0), Metric(10, 100, 4, **options)
    killed = rng.random(4000) < 0.4
    episodes = Episodes.from_visits(10 + rng.gamma(2, 9, 4000), killed, [[3, 1, 1]] * 4000)
    forecast = Forecast(Roster.from_episodes({"foe": {"bot": episodes}}, metric))
    assert forecast.interest(killed.mean())[0, 0] == pytest.approx(metric.score(episodes), abs=0.01)


def test_save_and_load(tmp_path):
    roster = duel_roster()
    roster.save(tmp_path / "roster.json")
    assert Roster.load(tmp_path / "roster.json") == roster


@pytest.mark.parametrize(
    ("episodes", "options", "message"),
    [
        ({}, {}, "from 1 to 1,000 opponents"),
        ({**PAIRS, "bat": {"a": games(1)}}, {}, "'bat' .* model 'b'"),
        ({"rat": {"a": games(0, 0)}}, {}, "'rat' against 'a' has no games"),
        ({3: {"a": games(1)}}, {}, "with text"),
        (PAIRS, {"prior": {"a": 1, "b": 0}}, "prior of 'b'"),
        (PAIRS, {"data": {"orge": 1}}, "Did you mean 'ogre'"),
        (PAIRS, {"data": {"ogre": {1, 2}}}, "plain JSON"),
    ],
)
def test_a_faulty_roster_is_refused(episodes, options, message):
    with pytest.raises(SparringError, match=message):
        Roster.from_episodes(episodes, METRIC, **options)


def test_a_name_used_twice_is_refused():
    with pytest.raises(SparringError, match=r"opponents\[2\]: the name 'rat' is used twice"):
        Roster.from_dict({**SMALL, "opponents": SMALL["opponents"] * 2})


def direct_a_game(roster):
    director = Director(roster)
    director.pick()
    director.report(20, killed=True)
    json.dumps([director.to_dict(), director.describe()], allow_nan=False)


@pytest.mark.filterwarnings("error")
@given(damaged_data(SMALL))
def test_damaged_data_works_or_is_refused(data):
    with contextlib.suppress(SparringError):
        direct_a_game(Roster.from_dict(data))


@given(data=damaged_bytes(json.dumps(SMALL).encode()))
def test_a_damaged_file_works_or_is_refused(data, tmp_path):
    (tmp_path / "roster.json").write_bytes(data)
    with contextlib.suppress(SparringError):
        direct_a_game(Roster.load(tmp_path / "roster.json"))
