"""A squad as JSON data, and back: exactly, or fitted to an edited rulebook."""

from collections.abc import Iterator
from math import isclose
from typing import TYPE_CHECKING, cast, get_args

from .._core.errors import SparringError, shown, warn
from .._core.fields import Field, JsonObject
from .._core.files import MEGABYTE
from .._core.formats import Format
from .balance import MOST_LEAD
from .decision import AgentName, Decision, Outcome
from .family import Family, Odds, weights_of
from .learners import LEARNERS, MAX_SCORE, DynamicScripting, Learner
from .rulebook import MAX_NAME, Rulebook

if TYPE_CHECKING:
    from .squad import Squad

FORMAT = Format("sparring.squad", 1, max_bytes=64 * MEGABYTE)

_MAX_SUM = 1e120  # above any sum of amounts, and still finite when squared
_RANDOM_WORDS = 624
_DROPS_LISTED = 8

Designs = dict[tuple[str, str], dict[str, float]]
"""The saved rulebook's weights, by family. A name that they lack is damage, and not an edit."""


def describe(squad: "Squad") -> JsonObject:
    # Both end with the newest decision, so the longer holds all that still matter.
    decisions = max(squad._queue, squad._trace, key=len)
    numbers = {decision: number for number, decision in enumerate(decisions)}
    *words, position = squad._random.getstate()[1]
    balance = squad._balance
    return {
        "rulebook": squad.rulebook.to_dict(),
        "learner": {"name": squad._learner._name, "settings": squad._learner._settings()},
        "time": squad._time,
        "spawned": squad._spawned,
        "trace_length": squad._trace.maxlen,
        "balance": balance and {"lead": balance.lead, "hit": balance.typical_hit},
        "families": [_describe_family(family) for family in _families(squad) if family.judged],
        "decisions": [_describe_decision(decision) for decision in decisions],
        "queued": len(squad._queue),
        "agents": [
            {
                "name": agent.name,
                "state": agent.state,
                "assists": [numbers[decision] for decision in agent._open_assists()],
            }
            for agent in squad
        ],
        "random": {"words": words, "position": position},
    }


def _families(squad: "Squad") -> Iterator[Family]:
    return (family for events in squad._families.values() for family in events.values())


def _describe_family(family: Family) -> JsonObject:
    return {
        "state": family.state,
        "event": family.event,
        "judged": family.judged,
        "mean": family.mean,
        "variance": family.variance,
        "scores": dict(zip(family.moves, family.scores, strict=True)),
        "odds": _describe_odds(family, family.odds),
    }


def _describe_odds(family: Family, odds: Odds) -> JsonObject:
    floor, scale, appeal = odds
    return {"floor": floor, "scale": scale, "appeal": dict(zip(family.moves, appeal, strict=True))}


def _describe_decision(decision: Decision) -> JsonObject:
    keys = ("time", "agent", "state", "event", "choice", "dealt", "received", "reward", "outcome")
    saved = {key: getattr(decision, key) for key in keys}
    saved["odds"] = _describe_odds(decision._family, decision._odds)
    if decision._judgement:
        saved["effectiveness"], before, after = decision._judgement
        saved["before"] = _describe_odds(decision._family, before)
        saved["after"] = _describe_odds(decision._family, after)
    return saved


def restore(kind: type["Squad"], save: Field, rulebook: Rulebook | None) -> "Squad":
    original = Rulebook(save["rulebook"].value, source=save["rulebook"].place)
    learner = _read_learner(save["learner"])
    squad = kind(rulebook or original, learner, trace_length=save["trace_length"].integer(0))
    squad._time = save["time"].number(0)
    squad._spawned = save["spawned"].integer(0, 2**63)
    _restore_random(squad, save["random"])
    if squad._balance:
        squad._balance.lead = save["balance"]["lead"].number(-MOST_LEAD, MOST_LEAD)
        squad._balance.typical_hit = save["balance"]["hit"].number(0, _MAX_SUM)
    designs = {key: original.weights(*key) for key in original.families}
    dropped = [
        *_restore_families(squad, save["families"], designs),
        *_restore_agents(squad, save["agents"], original),
        *_restore_decisions(squad, save, designs),
    ]
    if dropped:
        more = f"; and {len(dropped) - _DROPS_LISTED} more" if dropped[_DROPS_LISTED:] else ""
        listed = "; ".join(dropped[:_DROPS_LISTED]) + more
        warn(f"{save.place}: the rulebook has changed. Dropped: {listed}.")
    return squad


def _read_learner(saved: Field) -> Learner:
    kind = LEARNERS[saved["name"].choice("learner", LEARNERS)]
    settings = saved["settings"].only(kind()._settings())
    try:
        return kind(**settings.value)
    except SparringError as error:
        raise settings.error(str(error)) from None


def _restore_random(squad: "Squad", saved: Field) -> None:
    words = [word.integer(0, 2**32 - 1) for word in saved["words"].items(*[_RANDOM_WORDS] * 2)]
    position = saved["position"].integer(0, _RANDOM_WORDS)
    squad._random.setstate((squad._random.VERSION, (*words, position), None))


def _find_family(squad: "Squad", saved: Field) -> Family | None:
    return squad._families.get(saved["state"].text(), {}).get(saved["event"].text())


def _saved_design(saved: Field, designs: Designs) -> dict[str, float]:
    design = designs.get((saved["state"].text(), saved["event"].text()))
    if design is None:
        raise saved.error("this family is not in the saved rulebook. Use an undamaged copy.")
    return design


def _restore_families(squad: "Squad", families: Field, designs: Designs) -> Iterator[str]:
    """Like the two below, yields a description of each thing that it drops."""
    limit = MAX_SCORE if isinstance(squad._learner, DynamicScripting) else _MAX_SUM
    for saved in families.items():
        state, event = saved["state"].text(), saved["event"].text()
        design = _saved_design(saved, designs)
        stated = saved["scores"].only(design)
        scores = {move: stated[move] for move in design}
        family = _find_family(squad, saved)
        if family is None:
            yield f"what was learned about {shown(event)} in {shown(state)}"
            continue
        for move in sorted(scores.keys() - family.moves):
            yield f"the move to {shown(move)} on {shown(event)} in {shown(state)}"
        family.judged = saved["judged"].integer(1, 2**63)
        family.mean = saved["mean"].number(-_MAX_SUM, _MAX_SUM)
        family.variance = saved["variance"].number(0, _MAX_SUM**2)
        for index, move in enumerate(family.moves):
            if move in stated:
                family.scores[index] = scores[move].number(-limit, limit)
        if design == squad.rulebook.weights(state, event):
            family.odds = _read_odds(family, saved["odds"])
            if not isclose(sum(weights_of(family.odds)), 100) or max(family.odds[2]) < 1e-100:
                raise saved.error("its weights do not sum to 100. Use an undamaged copy.")
        else:
            family.odds = squad._learner._weigh(family, squad.restraint)


def _read_odds(family: Family, saved: Field) -> Odds:
    appeal = [saved["appeal"].get(move, 0).number(0, _MAX_SUM) for move in family.moves]
    return saved["floor"].number(0, 25), saved["scale"].number(0), appeal


def _read_name(name: Field) -> AgentName:
    return name.text(MAX_NAME) if isinstance(name.value, str) else name.integer(-(2**63), 2**64)


def _restore_agents(squad: "Squad", agents: Field, original: Rulebook) -> Iterator[str]:
    saved_states = dict.fromkeys(original.states)
    for saved in agents.items():
        name, state = _read_name(saved["name"]), saved["state"].choice("state", saved_states)
        if name in squad:
            raise saved.error(f"agent {shown(name)} appears twice. Use an undamaged copy.")
        agent = squad.spawn(name)
        if state in squad._families:
            agent._state = state
        else:
            yield f"the state {shown(state)} of agent {shown(name)}, who starts again"


def _restore_decisions(squad: "Squad", save: Field, designs: Designs) -> Iterator[str]:
    entries = save["decisions"].items()
    for entry in entries:
        entry["choice"].choice("move", _saved_design(entry, designs))
    first_queued = len(entries) - save["queued"].integer(0, len(entries))
    decisions = [_read_decision(squad, entry) for entry in entries]
    lost = 0
    for number, (entry, decision) in enumerate(zip(entries, decisions, strict=True)):
        if decision is None:
            lost += entry["outcome"].value == "pending"
            continue
        squad._trace.append(decision)
        if number >= first_queued:
            squad._queue.append(decision)
        if decision.outcome == "pending":
            if decision.agent not in squad or number < first_queued:
                raise entry.error("a pending decision is out of place. Use an undamaged copy.")
            squad[decision.agent]._pending.append(decision)
    for agent, saved in zip(squad, save["agents"].items(), strict=True):
        assists = (decisions[n.integer(0, len(decisions) - 1)] for n in saved["assists"].items())
        agent._assisted = [decision for decision in assists if decision]
    if lost:
        yield f"{lost} pending decision{'s' * (lost > 1)}"


def _read_decision(squad: "Squad", saved: Field) -> Decision | None:
    """None if the rulebook no longer has its transition."""
    family, choice = _find_family(squad, saved), saved["choice"].text()
    if family is None or choice not in family.moves:
        return None
    decision = Decision(
        saved["time"].number(0, squad.time),
        _read_name(saved["agent"]),
        family,
        family.moves.index(choice),
        _read_odds(family, saved["odds"]),
    )
    decision.dealt = saved["dealt"].number(0, _MAX_SUM)
    decision.received = saved["received"].number(0, _MAX_SUM)
    decision.reward = saved["reward"].number(-_MAX_SUM, _MAX_SUM)
    decision.outcome = cast(Outcome, saved["outcome"].choice("outcome", get_args(Outcome)))
    if decision.outcome in ("judged", "died"):
        before, after = _read_odds(family, saved["before"]), _read_odds(family, saved["after"])
        decision._judgement = saved["effectiveness"].number(), before, after
    return decision
