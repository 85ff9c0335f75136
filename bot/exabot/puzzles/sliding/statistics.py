"""The boards at each distance from the goal."""

from concurrent.futures import ThreadPoolExecutor

from exabot.puzzles.frontend import Statistics, StatisticsOptions
from exabot.terminal.console import count
from exabot.terminal.tables import histogram
from exabot_solver.search.budget import OnProgress
from exabot_solver.sliding.grid import Shape
from exabot_solver.sliding.stats import sliding_stats
from exabot_solver.workers import default_jobs


def statistics(options: StatisticsOptions, on_progress: OnProgress) -> Statistics:
    if options.size is None:
        raise options.size_error("how many rows and columns", "sliding 3x3")
    shape = Shape.named(options.size)
    # Threads will do, since nearly all the time is spent within NumPy.
    with ThreadPoolExecutor(options.jobs or default_jobs()) as threads:
        stats = sliding_stats(shape, on_progress, threads.map)

    name, solvable = f"{shape.height}x{shape.width}", sum(stats.distances)
    most = len(stats.distances) - 1
    mean = sum(moves * boards for moves, boards in enumerate(stats.distances)) / solvable
    lines = [
        f"{solvable:,} of the {2 * solvable:,} boards of {name} are solvable, "
        f"in {most} moves at most and {mean:.1f} on average.\n",
        histogram("Moves", "Boards", dict(enumerate(stats.distances))),
        f"\nThe {count(len(stats.hardest), 'board')} of {most} moves:",
        *(" / ".join(" ".join(map(str, row)) for row in rows) for rows in stats.hardest),
    ]
    fields = {
        "size": name,
        "solvable": solvable,
        "most_moves": most,
        "mean_length": mean,
        "distances": stats.distances,
        "hardest": stats.hardest,
    }
    return Statistics(fields, "\n".join(lines))
