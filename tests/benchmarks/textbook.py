"""The textbook searches: `python -m tests.benchmarks.textbook`.

`peer` needs the package slidingpuzzle. It asks for an old NumPy but runs on a new one, so install
it with `pip install --no-deps slidingpuzzle`.
"""

import json
import time
from statistics import median

from exabot_solver import check_heuristic, generate, solve
from tests.support.plain_search import manhattan, plain_astar
from tests.support.timed_runs import positions, run_sections

BOARDS = 30


def peer(command, whole):
    """A* with the Manhattan distance on 30 random 8-puzzles, beside slidingpuzzle's"""
    try:
        import slidingpuzzle
    except ImportError:
        print("  skipped: slidingpuzzle is not installed")
        return
    boards = generate("sliding", "3x3", count=BOARDS, seed=1)
    solve(boards[0], method="astar")
    ours, theirs, counts = [], [], []
    for board in boards:
        found, seconds = cpu_seconds(solve, board, method="astar")
        ours.append(seconds)
        rows, heuristic = slidingpuzzle.from_rows(*board.rows), slidingpuzzle.manhattan_distance
        other, seconds = cpu_seconds(slidingpuzzle.search, rows, "a*", heuristic=heuristic)
        theirs.append(seconds)
        assert len(other.solution) == len(found.moves), board
        counts.append((found.expanded, plain_astar(board, manhattan).expanded))
    ratio = median(their / our for their, our in zip(theirs, ours, strict=True))
    print(f"  {sum(theirs) / sum(ours):.0f} times as fast in all, {ratio:.0f} on the median board")
    expanded, plainly = map(median, zip(*counts, strict=True))
    print(f"  a median of {expanded:,} states expanded; a plain A* expands {plainly:,}")


def check(command, whole):
    """a heuristic in plain Python, on all 8-puzzles"""
    verdict, seconds = cpu_seconds(check_heuristic, manhattan, "1 2 3 / 4 5 6 / 7 8 0")
    print(f"  {verdict.boards:,} boards in {seconds:.1f} s of CPU")


def assignment(command, whole):
    """`generate` and `compare` with the usual methods, on 30 8-puzzles of 20 moves"""
    made = command.run("generate", "sliding", "3x3", "--count", BOARDS, "--depth", 20, "--seed", 1)
    lines = [json.dumps(board) for board in made.results]
    print(f"  generate: {made}\n  compare: {command.run('compare', '-', lines=lines)}")


def near(command, whole):
    """lightly shuffled 24-puzzles, proved by the default method"""
    run = command.prove(positions("sliding-24puzzle-near"), "--jobs", 1)
    slowest = max(result["seconds"] for result in run.results)
    print(f"  {len(run.results)} proved: {run}; the slowest in {slowest:.1f} s")


def cpu_seconds(function, *arguments, **options):
    started = time.process_time()
    return function(*arguments, **options), time.process_time() - started


if __name__ == "__main__":
    run_sections(__doc__, peer, check, assignment, near)
