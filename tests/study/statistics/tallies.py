from sparring.study.statistics.tally import Tally


def tally_of(versions="", **counts):
    """`ab=(3, 1, 2)`: with a shown before b, a won 3 times, b won once, and there were 2 ties."""
    tally = Tally(versions)
    for (first, second), row in counts.items():
        for winner, count in zip((first, second, None), row, strict=False):
            tally.add(first, second, winner, count)
    return tally
