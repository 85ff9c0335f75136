"""The learned pace beside the best fixed one, in memory, in frames a move of the second game.

python -m tests.benchmarks.pace
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import product

from tests.support.faulty_game import Run, desktop_with
from tests.support.solitaires import deal

PACES = (0, 0.01, 0.02, 0.035, 0.05, 0.1, 0.2)
HABITS = [
    {},
    {"grab_seconds": 1 / 60},
    {"land": 0.15, "busy": True},
    {"land": 0.3, "busy": True, "hover_lift": 4},
    {"needs_hover": 0.015},
    {"threshold": 10, "threshold_rebase": True},
    {"double_click": 0.25},
    {"lose": 0.2},
    {"fps": 20, "lag": 5},
]


def frames_a_move(habits, pace):
    desktop = desktop_with(deal(2), deal(3), **habits)
    Run(desktop, games=2, pace=pace).play()
    return desktop.frames_a_move(1)


def main():
    with ProcessPoolExecutor() as pool:
        results = pool.map(frames_a_move, *zip(*product(HABITS, PACES), strict=True))
        for habits in HABITS:
            frames = {pace: next(results) for pace in PACES}
            learned, best = frames.pop(0), min(frames, key=frames.get)
            print(
                f"{habits}: learned {learned:.1f}, --pace {best} {frames[best]:.1f},"
                f" ratio {learned / frames[best]:.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
