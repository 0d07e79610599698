"""Python's conformance driver, and the model for the others. See runtimes/CONTRACT.md.

A driver reads a list of programs, each a list of calls, and writes a list of results for each.
A call is a list: the operation, a *handle* that names an object, and the arguments. An argument in
brackets may be left out. A result is null, unless one follows an arrow.

squad *new* rulebook, tactician's options or null, seed, trace length, [memory]
choice *new* weights, floor, seed, [limits, memory]   -> for both, with a memory, {"warned": bool}
dial *new* options, which may hold `memory` and `calibration`
pacer *new* options, seed
load *new* kind, save, edit or null                   -> {"warned": bool}
load_text *new* kind or "rulebook" or "dial_memory", a file's text
save, memory *thing*                                  -> the save, the memory
set_strength, set_learning *squad or choice* value
limit *squad or choice* move, limits
lessons *squad or choice*                             -> each one's fields and `sentence`
spawn *squad* *new* name or null                      -> the name
find *squad* *new* name                               -> the state
advance *squad* dt                                    -> the names of those that timed out
settle *squad*
weights *squad* state, event, situation, [hints]      -> weights by move
agents *squad*                                        -> each one's [name, state, situation]
trace *squad*                                         -> each decision's `TRACED` keys
handle *agent* event, situation, exclude, [hints]     -> the state
dealt, reward *agent* amount, [move]
received *agent* amount
assist *agent* *caller*
died, despawn *agent*
set_situation *agent* facts
pick *choice* *new* situation, exclude, [hints]       -> the move
report *attempt* outcome
choice_weights *choice* situation, [hints]            -> weights by move
dial_pick *dial* place                                -> the setting
dial_state *dial*                                     -> [level, rounds, pinned, sentence]
dial_report *dial* strain
dial_quit *dial*
hint *dial* place, offset, target
set_target *dial* target
stress *pacer* amount
pacer_advance *pacer* dt                              -> phase, intensity and threat
tokens *pacer* most                                   -> the number
journal *new* trial, seed
watch *journal* *thing* name
round *journal* name                                  -> `designed`
records *journal*                                     -> those since the last such call: see `Heard`
close *journal*

A call that is refused gives {"error": message}, and the program goes on.
"""

import json
import tempfile
import warnings
from pathlib import Path

from sparring import SparringError
from sparring.difficulty import Dial, Pacer, load_memory
from sparring.journal import Journal
from sparring.rules import Choice, Rulebook, Squad, Tactician

TRACED = (
    *("time", "agent", "state", "event", "situation", "choice", "odds", "dealt", "received"),
    *("reward", "outcome", "effectiveness", "weight_before", "weight_after", "last_move"),
)


def scale(options):
    """Knobs come as in a save, since JSON cannot tell 2 from 2.0."""
    if "knobs" not in options:
        return options
    knobs = {
        knob["name"]: [
            (int if knob["whole"] else float)(knob[end]) for end in ("easiest", "hardest")
        ]
        for knob in options["knobs"]
    }
    return options | {"knobs": knobs}


def load(kind, data, edit):
    if kind == "squad":
        return Squad.from_dict(data, edit and Rulebook(edit))
    if kind == "choice":
        return Choice.from_dict(data, edit)
    return Dial.from_dict(data, **scale(edit or {})) if kind == "dial" else Pacer.from_dict(data)


def load_text(kind, text):
    """Reads `text` as a file. A rulebook is given to a new squad, and a memory to a new dial."""
    readers = {"rulebook": Rulebook, "squad": Squad, "choice": Choice, "dial": Dial, "pacer": Pacer}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "given.json")
        path.write_text(text, "utf-8")
        if kind == "dial_memory":
            return Dial(memory=load_memory(path))
        loaded = readers[kind].load(path)
    return Squad(loaded, Tactician(), seed=1) if kind == "rulebook" else loaded


def new_squad(rulebook, tactician, seed, trace_length, memory=None):
    learner = None if tactician is None else Tactician(**tactician)
    return Squad(Rulebook(rulebook), learner, seed=seed, trace_length=trace_length, memory=memory)


def new_choice(weights, floor, seed, limits=None, memory=None):
    return Choice(weights, floor=floor, seed=seed, limits=limits, memory=memory)


def handle(agent, event, situation, exclude, hints=None):
    return agent.handle(event, situation, exclude=exclude, hints=hints)


def pick(choice, situation, exclude, hints=None):
    return choice.pick(situation, exclude=exclude, hints=hints)


def advance_pacer(pacer, dt):
    pacer.advance(dt)
    return {"phase": pacer.phase, "intensity": pacer.intensity, "threat": pacer.threat}


class Heard:
    """A journal, and its records since they were last asked for, less what differs between runs."""

    def __init__(self, trial, seed):
        self.records = []
        self.journal = Journal(self.hear, trial=trial, seed=seed)

    def hear(self, record):
        self.run = record.get("run") or self.run
        kept = {key: record[key] for key in record if key not in ("run", "at", "started")}
        self.records.append(kept | ({"of": record["of"] - self.run} if "of" in record else {}))

    def take(self):
        taken, self.records = self.records, []
        return taken


MAKERS = {
    "journal": Heard,
    "load": load,
    "load_text": load_text,
    "squad": new_squad,
    "choice": new_choice,
    "dial": lambda options: Dial(**scale(options)),
    "pacer": lambda options, seed: Pacer(**options, seed=seed),
}
HANDERS = {
    "spawn": (lambda squad, name: squad.spawn(name), "name"),
    "find": (lambda squad, name: squad[name], "state"),
    "pick": (pick, "move"),
}
METHODS = {
    "handle": handle,
    "dealt": lambda agent, damage, move=None: agent.dealt(damage, move=move),
    "reward": lambda agent, amount, move=None: agent.reward(amount, move=move),
    "set_strength": lambda owner, strength: setattr(owner, "strength", strength),
    "set_learning": lambda owner, learning: setattr(owner, "learning", learning),
    "limit": lambda owner, move, limits: owner.limit(move, **limits),
    "weights": lambda squad, state, event, facts, hints=None: squad.weights(
        state, event, facts, hints=hints
    ),
    "set_situation": lambda agent, facts: setattr(agent, "situation", facts),
    "advance": lambda squad, dt: [agent.name for agent in squad.advance(dt)],
    "agents": lambda squad: [[agent.name, agent.state, agent.situation] for agent in squad],
    "trace": lambda squad: [{key: getattr(d, key) for key in TRACED} for d in squad.trace],
    "lessons": lambda owner: [{**n._asdict(), "sentence": str(n)} for n in owner.lessons()],
    "save": lambda owner: owner.to_dict(),
    "choice_weights": lambda choice, facts, hints=None: choice.weights(facts, hints=hints),
    "dial_pick": lambda dial, place: dial.pick(place)._asdict(),
    "dial_report": lambda dial, strain: dial.report(strain),
    "dial_quit": lambda dial: dial.quit(),
    "hint": lambda dial, place, offset, target: dial.hint(place, offset=offset, target=target),
    "set_target": lambda dial, target: setattr(dial, "target", target),
    "dial_state": lambda d: [d.level, d.rounds, d.pinned, d.describe()],
    "tokens": lambda pacer, most: pacer.tokens(most),
    "pacer_advance": advance_pacer,
    "round": lambda heard, name: heard.journal.round(name) or heard.journal.designed,
    "close": lambda heard: heard.journal.close(),
    "records": Heard.take,
}


def call(things, op, name, *arguments):
    if op == "load" or (op in ("squad", "choice") and len(arguments) == 5):
        with warnings.catch_warnings(record=True, action="always") as caught:
            things[name] = MAKERS[op](*arguments)
        return {"warned": bool(caught)}
    if op in MAKERS:
        things[name] = MAKERS[op](*arguments)
        return None
    if op in HANDERS:
        (make, shown), (made, *rest) = HANDERS[op], arguments
        things[made] = make(things[name], *rest)
        return getattr(things[made], shown)
    if op == "assist":
        return things[name].assist(things[arguments[0]])
    if op == "watch":
        return things[name].journal.watch(things[arguments[0]], arguments[1])
    if op in METHODS:
        return METHODS[op](things[name], *arguments)
    return getattr(things[name], op)(*arguments)


def run(programs):
    results = []
    for program in programs:
        things, outcomes = {}, []
        for step in program:
            try:
                outcomes.append(call(things, *step))
            except SparringError as error:
                outcomes.append({"error": str(error)})
        results.append(outcomes)
    return json.loads(json.dumps(results))
