"""Whether the tactician's defaults ever make a game worse. Run with `python -m benchmarks.timing`.

Its constants were tuned on seeds below 1000, for both the fights and their luck.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

from sparring.rules import Choice, Squad, Tactician

from .fights import KINDS, ORDINARY, Bout, Fight, Move, random_fight
from .targets import verdict

SEEDS = range(5000, 5400)
CHECKED_AFTER = (10, 30, 100, 300)


def gain(fight: Fight, seeds: range, *, unit: float = 1, named: bool = False) -> float:
    def damage(learner: Tactician | None) -> float:
        squads = {s: Squad(fight.rulebook(), learner, seed=s, trace_length=0) for s in seeds}
        return sum(Bout(q, fight, s, unit=unit, named=named).play() for s, q in squads.items())

    return damage(Tactician()) / damage(None)


def gain_won(name: str, **options: float) -> float:
    fight, named = ORDINARY[name], bool(options.get("named"))
    ratio = gain(fight, SEEDS[:40], unit=options.get("unit", 1), named=named)
    return (ratio - 1) / (fight.ceiling() - 1)


def random_gain(kind: str, number: int) -> float:
    return gain(random_fight(kind, number), SEEDS[:10])


def swings(chance: float, lag: float, seed: int) -> list[bool]:
    """For each of `CHECKED_AFTER`: are two equal moves, one a second, at 80:20 or worse?"""
    rulebook = Fight({move: Move(50, 1, []) for move in "ab"}).rulebook()
    squad, luck = Squad(rulebook, Tactician(), seed=seed), Random(f"luck {seed}")
    agent, due, swung = squad.spawn(), set(), []
    for second in range(1, max(CHECKED_AFTER) + 1):
        agent.handle("done")
        agent.handle("go")
        if luck.random() < chance:
            due.add(second + int(lag))
        squad.advance(lag % 1)
        agent.dealt(5 if second in due else 0)
        squad.advance(1 - lag % 1)
        if second in CHECKED_AFTER:
            swung.append(max(squad.weights("idle", "go").values()) >= 80)
    return swung


def lookalikes_swing(named: bool, seed: int) -> bool:
    """Does one of three equal moves end at 75 or more, if a bolt lands during the next move?"""
    blow, bolt = [(1.0, 0.4, 10.0)], [(delay, 0.1, 10.0) for delay in (1.9, 2.3, 2.7, 3.1)]
    hits = {"slash": blow, "lunge": blow, "bolt": bolt}
    fight = Fight({move: Move(1, 1.6, its) for move, its in hits.items()}, life=8)
    squad = Squad(fight.rulebook(), Tactician(), seed=seed, trace_length=0)
    Bout(squad, fight, seed, named=named).play()
    return max(squad.weights("idle", "go").values()) >= 75


def hinted_damage(hints: str, seed: int) -> float:
    """100 picks. Each move's chance to hit is its own base, plus a part that changes every time."""
    bases = {"a": 0.1, "b": 0.1, "c": 0.1, "d": 0.3}
    choice, luck, total = Choice(dict.fromkeys(bases, 1), seed=seed), Random(f"luck {seed}"), 0.0
    for _ in range(100):
        parts, noise = ({move: 0.5 * luck.random() for move in bases} for _ in range(2))
        attempt = choice.pick(hints={"none": None, "true": parts, "useless": noise}[hints])
        total += (chance := bases[attempt.move] + parts[attempt.move])
        attempt.report(int(luck.random() < chance))
    return total


def main() -> None:
    with ProcessPoolExecutor(2) as pool:
        print("Share of the possible gain (each 45%, mean 70%):", ", ".join(ORDINARY))
        cases: dict[str, dict[str, float]] = {"seconds": {}, "milliseconds": {"unit": 1000}}
        for label, options in (cases | {"named hits": {"named": True}}).items():
            won = list(pool.map(partial(gain_won, **options), ORDINARY))
            met = verdict(min(won) >= 0.45 and fmean(won) >= 0.7)
            print(
                f"  {label}:", *(f"{share:.0%}" for share in won), f"mean {fmean(won):.0%}: {met}"
            )

        print("20 random fights of each kind, over fixed weights (none below 0.97×):")
        for kind in KINDS:
            gains = sorted(pool.map(partial(random_gain, kind), SEEDS[:20]))
            under = sum(ratio < 0.97 for ratio in gains)
            text = f"mean {fmean(gains):.2f}×, worst {gains[0]:.3f}×, {under} under"
            print(f"  {kind}: {text}: {verdict(not under)}", flush=True)

        print(f"Two equal moves at 80:20, after {CHECKED_AFTER} outcomes (5%):")
        for chance, lag in (0.2, 0), (0.5, 0.4), (0.5, 3.5):
            runs = pool.map(partial(swings, chance, lag), SEEDS, chunksize=20)
            shares = [fmean(column) for column in zip(*runs, strict=True)]
            listed = " ".join(f"{share:.1%}" for share in shares)
            print(f"  hits {chance:.0%}, after {lag} s: {listed}: {verdict(max(shares) <= 0.05)}")

        print("Two blows and a late bolt, all equal, end with one at 75 or more (5%):")
        for label, named in ("unnamed", False), ("named", True):
            share = fmean(pool.map(partial(lookalikes_swing, named), SEEDS[:200], chunksize=20))
            print(f"  {label}: {share:.1%}: {verdict(share <= 0.05)}")

    none, true, useless = (
        fmean(hinted_damage(hints, seed) for seed in SEEDS) for hints in ("none", "true", "useless")
    )
    print(f"Over no hints: true ones {true / none:.3f}×, useless ones {useless / none:.3f}×")


if __name__ == "__main__":
    main()
