"""The practice table for a person: with undo, restart, hints, and a verdict on each move."""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import lru_cache

from exabot.drawing.canvas import Shape
from exabot.puzzles import frontend_of
from exabot.puzzles.coaching import Verdict, advice, judge
from exabot.puzzles.frontend import Hint
from exabot.puzzles.marks import marks
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing.artwork import HINT, RESTART, UNDO
from exabot.puzzles.solitaire.drawing.scene import Scene
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot.terminal.console import count
from exabot.vision.observation import Observation
from exabot_solver import CardMove, Solitaire, Solution

_MOST_BOARDS_KEPT = 1000


class Trainer(PracticeTable):
    """The searches run in the `executor`, so that the cards never wait for one."""

    def __init__(self, deals: Iterator[Solitaire], executor: Executor) -> None:
        super().__init__(deals)
        self.actions = {UNDO: self.undo, RESTART: self.restart, HINT: self.toggle_hint}
        """What each of the buttons beside the table does."""
        self._history: list[tuple[Solitaire, CardMove]] = []
        self._hinted: Solitaire | None = None
        self._search = lru_cache(_MOST_BOARDS_KEPT)(
            lambda board: executor.submit(_find_hint, board)
        )

    def press(self) -> None:
        super().press()
        for button, action in self.actions.items():
            if button.contains(self.pointer):
                action()

    def play(self, move: CardMove) -> None:
        self._history.append((self.board, move))
        self._hinted = None
        super().play(move)

    def new_game(self) -> None:
        self._history.clear()
        super().new_game()

    def undo(self) -> None:
        if self._history:
            self.wins -= self.board.won
            self._go_back_to(len(self._history) - 1)

    def restart(self) -> None:
        if self._history:
            self._go_back_to(0)

    def toggle_hint(self) -> None:
        """A hint lasts until the next move."""
        self._hinted = None if self._hinted == self.board else self.board

    def scene(self, now: float) -> Scene:
        scene = super().scene(now)
        lit = next((key for key in self.actions if key.contains(self.pointer)), scene.lit_button)
        shapes = () if self.dealing or self.instructions else self._marks()
        return replace(
            scene, for_person=True, lit_button=lit, captions=self._captions(), marks=shapes
        )

    def _go_back_to(self, moves_made: int) -> None:
        self.board, _ = self._history[moves_made]
        del self._history[moves_made:]
        self.held, self._hinted, self.dropped_at = None, None, -math.inf

    def _solution(self, board: Solitaire) -> Solution[CardMove] | None:
        """None while the search runs."""
        search = self._search(board)
        return search.result().solution if search.done() else None

    def _verdict(self, index: int) -> Verdict | None:
        """On that move of the game, counted from 0."""
        board, move = self._history[index]
        before, after = self._solution(board), self._solution(board.apply(move))
        return judge(board, before, (move,), after) if before and after else None

    def _captions(self) -> tuple[str, ...]:
        """How the game stands, and then what to do."""
        solution, made = self._solution(self.board), len(self._history)
        if solution is None:
            return ("", "Thinking...") if self._hinted == self.board else ()
        if solution.status == "unsolvable":
            for index in reversed(range(made)):
                if (verdict := self._verdict(index)) and verdict.kind == "losing":
                    return verdict.words(), f"Undo {count(made - index, 'move')} to play on."
        elif self.board.won:
            first = self._solution(self._deal)
            best = f"The shortest win takes {len(first.moves)}." if first and first.optimal else ""
            return f"Won in {count(made, 'move')}.", best
        if not solution.moves:
            return (advice(self.board, solution),)
        standing = f"It can be won, in {count(len(solution.moves), 'move')}."
        if made and (verdict := self._verdict(made - 1)):
            standing = verdict.words()
        return standing, advice(self.board, solution) if self._hinted == self.board else ""

    def _marks(self) -> tuple[Shape, ...]:
        solution = self._solution(self.board)
        if self._hinted != self.board or not (solution and solution.moves):
            return ()
        losing = self._search(self.board).result().losing
        shapes = marks(Observation(self.board, layout.PLAY_AREA), solution.moves[0], losing)
        return tuple((tuple(corners), colour) for corners, colour in shapes)


def _find_hint(board: Solitaire) -> Hint:
    frontend = frontend_of(board)
    return frontend.hint(board, frontend.hint_seconds, lambda _: None)
