"""Plans for live play: a good one within a second, and better ones while that is being played."""

from contextlib import suppress
from threading import Event, Thread

from exabot.errors import GameOverError
from exabot.play.game import Step, steps_of
from exabot_solver import Sliding, solve
from exabot_solver.board import Board
from exabot_solver.search.budget import OnProgress, Progress

FIRST_SECONDS, LONGEST_SECONDS = 1.0, 30.0
LEAD = 15
"""A search starts this many moves ahead, so that its plan comes before play has passed it."""


class Planner:
    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._is_shortest = False
        self._search: _Search | None = None

    def plan(self, board: Sliding, on_progress: OnProgress) -> list[Step]:
        """The rest of the plan at hand, or a new one if the board has left it."""
        if not self.rest_from(board):
            self.close()
            solution = solve(board, timeout=FIRST_SECONDS, light=True, on_progress=on_progress)
            if solution.status != "solved":
                raise GameOverError(f"This board cannot be solved. {solution.explanation}")
            self._steps, self._is_shortest = steps_of(board, solution.moves), solution.optimal
        return self._steps

    def rest_from(self, board: Sliding) -> list[Step]:
        """The shortest way known from a board on the plan, or nothing. It never waits."""
        self._steps = self._steps[self._place_of(board) :]
        if search := self._search:
            moves, place = search.moves, self._place_of(search.board)
            if place == len(self._steps):
                self.close()
            elif moves and place + len(moves) < len(self._steps):
                self._steps = self._steps[:place] + steps_of(search.board, moves)
        if not self._search and not self._is_shortest and len(self._steps) > LEAD:
            self._search = _Search(self._steps[LEAD].before)
            self._search.start()
        return self._steps

    def close(self) -> None:
        if self._search:
            self._search.dropped.set()
            self._search = None

    def _place_of(self, board: Board[int]) -> int:
        places = (place for place, step in enumerate(self._steps) if step.before == board)
        return next(places, len(self._steps))


class _DroppedError(Exception):
    pass


class _Search(Thread):
    def __init__(self, board: Board[int]) -> None:
        super().__init__(daemon=True)
        self.board, self.dropped = board, Event()
        self.moves: tuple[int, ...] = ()
        """The best plan so far."""

    def run(self) -> None:
        def check(_: Progress) -> None:
            if self.dropped.is_set():
                raise _DroppedError

        def keep(moves: tuple[int, ...]) -> None:
            self.moves = moves

        with suppress(_DroppedError):
            solve(self.board, timeout=LONGEST_SECONDS, light=True, on_progress=check, on_plan=keep)
