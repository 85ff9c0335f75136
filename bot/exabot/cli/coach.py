"""`hint --watch`: a verdict on each move and a hint for the next, until the user stops it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from exabot.cli.hint_output import hint_json, print_hint
from exabot.cli.output import save_arrow
from exabot.cli.sources import GivenBoard
from exabot.cli.watching import BoardChangedError, Lesson, Watcher
from exabot.puzzles import frontend_of
from exabot.puzzles.coaching import Verdict, advice, judge, moves_between
from exabot.puzzles.frontend import Hint
from exabot.terminal.console import command, count, for_shell, note, ring, say, say_json
from exabot_solver import Solution
from exabot_solver.board import Json


class _Position(NamedTuple):
    board: Any
    hint: Hint


@dataclass
class Coach:
    watcher: Watcher
    timeout: float | None
    warn_only: bool
    as_json: bool
    annotated: Path | None

    _last: _Position | None = None
    _start: Any = None
    """The first board that was seen of this game."""
    _verdict: Verdict | None = None
    """On the last move; once the game is lost, on the move that lost it."""

    def follow(self) -> NoReturn:
        while True:
            with suppress(BoardChangedError):
                self._coach(self.watcher.snapshot.board)

    def _coach(self, board: Any) -> None:
        last, usual = self._last, frontend_of(board).hint_seconds
        longest = usual if self.timeout is None else self.timeout
        played = moves_between(last.board, board, last.hint.solution.moves) if last else ()
        rest = _rest_of_plan(last.hint, played) if last else None
        hint = rest or self.watcher.search(min(usual, longest))
        was_lost = bool(last and played and _is_lost(last.hint))
        if not played:
            self._start, self._verdict = board, None
        elif last and not was_lost:
            hint = _no_worse_than_going_back(last, board, hint)
            self._verdict = judge(last.board, last.hint.solution, played, hint.solution)
        self._give(board, hint, played)
        if _is_lost(hint) and not was_lost:
            self._warn_of_loss()
        if hint.solution.moves and not hint.solution.optimal and (rest or longest > usual):
            better = self.watcher.search(longest)
            if 0 < len(better.solution.moves) < len(hint.solution.moves):
                self._give(board, better)
        self.watcher.await_change()

    def _give(self, board: Any, hint: Hint, played: tuple[Any, ...] = ()) -> None:
        self._last = _Position(board, hint)
        frame, observation = self.watcher.snapshot
        best = None if self.warn_only else next(iter(hint.solution.moves), None)
        words = self._words(board, hint, observation.numbered)
        self.watcher.teach(Lesson(words, best, hint.losing))
        if self.as_json:
            moved = self._played_json(board, hint, played) if played else {}
            say_json(hint_json(board, hint) | {"board": board.to_json()} | moved)
        elif self.warn_only:
            say(f"\n{words}\n{hint.text if hint.losing else ''}".rstrip())
        else:
            say(f"\n{self._verdict.words()}" if played and self._verdict else "")
            print_hint(board, hint)
        if self.annotated:
            save_arrow(self.annotated, GivenBoard(board, (frame.image, observation)), hint.solution)

    def _words(self, board: Any, hint: Hint, numbered: bool) -> str:
        verdict = self._verdict.words(numbered) if self._verdict else ""
        if verdict and _is_lost(hint):
            return verdict
        if self.warn_only and hint.solution.moves:
            return f"{verdict} {_dangers(hint)}".strip()
        return f"{verdict} {advice(board, hint.solution, numbered)}".strip()

    def _played_json(self, board: Any, hint: Hint, played: tuple[Any, ...]) -> Json:
        verdict = self._verdict
        return {
            # The order of several moves made between two looks cannot be known.
            "played": frontend_of(board).move_json(played[0]) if len(played) == 1 else None,
            "verdict": "losing" if _is_lost(hint) else verdict and verdict.kind,
            "longer_by": verdict.extra_moves if verdict and not _is_lost(hint) else None,
        }

    def _warn_of_loss(self) -> None:
        note("Warning: the game is lost.")
        ring()
        if verdict := self._verdict:
            note(f"To try it again on the practice table:\n  {_practice_command(self._start)}")
            if verdict.board != self._start:
                note(f"Or from just before it was lost:\n  {_practice_command(verdict.board)}")


def _is_lost(hint: Hint) -> bool:
    return hint.solution.status == "unsolvable"


def _dangers(hint: Hint) -> str:
    losing = count(len(hint.losing), "move") if hint.losing else "No move"
    if hint.undecided:
        return f"{losing} would surely lose; {len(hint.undecided)} could not be judged in time."
    return f"{losing} would lose."


def _rest_of_plan(hint: Hint, played: tuple[Any, ...]) -> Hint | None:
    """What is left of a plan that the player follows. Fresh, hurried plans could go in circles."""
    plan, made = hint.solution, len(played)
    # The fields speak of the other moves on the earlier board.
    if hint.fields or not played or plan.moves[:made] != played:
        return None
    return Hint(Solution("solved", plan.moves[made:], max(0, plan.lower_bound - made)))


def _no_worse_than_going_back(last: _Position, board: Any, hint: Hint) -> Hint:
    """A hurried plan may be far longer than the last one, through no fault of the player's."""
    fresh, old_plan = hint.solution, last.hint.solution.moves
    if fresh.moves and old_plan and not fresh.optimal:
        back = moves_between(board, last.board)
        if back and len(back + old_plan) < len(fresh.moves):
            return replace(hint, solution=replace(fresh, moves=back + old_plan))
    return hint


def _practice_command(board: Any) -> str:
    rows = (" ".join(line.split()) for line in str(board).splitlines())
    return command(f"demo --manual {for_shell(' / '.join(rows))}")
