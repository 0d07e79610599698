"""`sparring interest` on 1 and 10 million rows, shuffled, with continuous positions.

The peer is DuckDB's own CSV reader counting the same visits, with no checks and no metric.
Pass a folder to keep the generated logs in between runs.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from .targets import verdict

SMALL, LARGE = 1_000_000, 10_000_000
ROWS_PER_GAME = 1000
MOST_SECONDS, MOST_MEGABYTES, MOST_GROWTH = 15, 1000, 12

# Positions are spread so widely that nearly every visit has a cell of its own: the worst case.
GENERATE = f"""
import sys, duckdb
duckdb.sql('SET enable_progress_bar = false')
duckdb.execute('''COPY (
    SELECT i // {ROWS_PER_GAME} AS game,
        round((i % {ROWS_PER_GAME} // 4 + 1) * (hash(game) % 90 + 10) / 400, 2) AS step,
        'chaser-' || i % 4 AS opponent,
        hash(i, 'x') % 640000 / 1000 AS x, hash(i, 'y') % 480000 / 1000 AS y,
        ((i + 1) % {ROWS_PER_GAME} = 0 AND game % 3 > 0)::INT AS killed
    FROM range($rows) AS numbers(i) ORDER BY hash(i)
) TO $path''', dict(path=sys.argv[1], rows=int(sys.argv[2])))
"""
PEER = """
import sys, duckdb
database = duckdb.connect(config=dict(memory_limit='500MB', temp_directory=sys.argv[1] + '.spill'))
database.execute('''SELECT game, sum(n * ln(n)) FROM (
    SELECT game, floor(x), floor(y), count(*) AS n FROM read_csv($1) GROUP BY ALL
) GROUP BY game''', [sys.argv[1]]).fetchall()
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run_python(*words: object) -> Run:
    """In a process of its own, so that start-up counts and the peak of memory is its own."""
    start = time.perf_counter()
    command = [sys.executable, *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(time.perf_counter() - start, peak_bytes / 1e6, output)


def measure(folder: Path, rows: int) -> Run:
    log = folder / f"{rows}.csv"
    if not log.exists():
        run_python("-c", GENERATE, log, rows)
    ours = run_python("-m", "sparring", "interest", log, "--json")
    if json.loads(ours.output)["games"] != rows // ROWS_PER_GAME:
        sys.exit(f"Games were lost from {log}.")
    peer = run_python("-c", PEER, log)
    print(
        f"{rows:>10,} rows, {log.stat().st_size / 1e6:.0f} MB: {ours.seconds:.1f} s and "
        f"{ours.megabytes:.0f} MB; bare DuckDB {peer.seconds:.1f} s and {peer.megabytes:.0f} MB; "
        f"{ours.seconds / peer.seconds:.1f} times its time"
    )
    return ours


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
        small, large = measure(folder, SMALL), measure(folder, LARGE)
    targets = (
        ("seconds", large.seconds, MOST_SECONDS),
        ("MB", large.megabytes, MOST_MEGABYTES),
        ("times as long for ten times the rows", large.seconds / small.seconds, MOST_GROWTH),
    )
    for name, figure, most in targets:
        print(f"{figure:.1f} {name}; target {most}: {verdict(figure < most)}")


if __name__ == "__main__":
    main()
