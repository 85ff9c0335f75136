"""Playing the solitaire: plans that suit the game at hand, and the drags that carry them out."""

from exabot.devices import Screen
from exabot.errors import StuckError
from exabot.play.eyes import TableSight
from exabot.play.game import Step, steps_of
from exabot.play.hand import Hand
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.dragging import Drag, Place, grip
from exabot.shapes import Point
from exabot_solver.search.budget import Budget
from exabot_solver.solitaire.cards import top_run
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solitaire.solving import shortest_win

REFUSALS_TO_GIVE_UP = 4
"""How often the game must refuse to split a run before a deal that needs it counts as lost."""


class SolitaireGame:
    """Nobody has seen the game lift part of a run, so it is tried, and given up if refused."""

    def __init__(self, screen: Screen, hand: Hand) -> None:
        self._screen, self._hand = screen, hand
        self._has_split = False
        self._refusals = 0
        # A failed split is a refusal only if the whole run then lifts. Else the mouse is at fault.
        self._testing_whole_run = False

    def plan(self, sight: TableSight) -> list[Step] | None:
        board: Solitaire = sight.board
        if board.won and (stack := sight.face_up_stack) is not None:
            # Four of a suit that were dealt together may lock only once they are moved.
            cards = sight.piles[stack]
            return [Step(board, CardMove(stack, board.columns.index(()), cards), board)]
        for split_runs in self._rules_to_try():
            budget = Budget(on_progress=lambda _: self._hand.check())
            solution = shortest_win(board, budget, split_runs=split_runs)
            if solution.status == "solved":
                return steps_of(board, solution.moves)
            if solution.status == "unknown":
                raise StuckError("The solver ran out of memory.")
        return None

    def allows(self, step: Step) -> bool:
        return not (self._refusals and _splits_run(step))

    def grip(self, sight: TableSight, step: Step) -> Point:
        return grip(sight, self._source(sight, step))

    def perform(self, sight: TableSight, step: Step) -> None:
        source = self._source(sight, step)
        if self._testing_whole_run and _splits_run(step):
            self._refusals += Drag(self._screen, self._hand, sight, source, source).make(
                watch_lift=True
            )
            self._testing_whole_run = False
            return
        exposed = max(0, len(sight.piles[step.move.target]) - 1)
        drag = Drag(self._screen, self._hand, sight, source, (step.move.target, exposed))
        lifted = drag.make(watch_lift=_splits_run(step))
        if _splits_run(step) and lifted:
            self._has_split, self._refusals = True, 0
        self._testing_whole_run = _splits_run(step) and not self._has_split

    def new_game_button(self, sight: TableSight) -> Point:
        return sight.on_desktop(layout.NEW_GAME.centre)

    def _rules_to_try(self) -> tuple[bool, ...]:
        if self._refusals >= REFUSALS_TO_GIVE_UP:
            return (False,)
        return (False, True) if self._refusals else (True,)

    def _source(self, sight: TableSight, step: Step) -> Place:
        pile = sight.piles[step.move.source]
        testing = self._testing_whole_run and _splits_run(step)
        return step.move.source, len(pile) - len(top_run(pile) if testing else step.move.cards)


def _splits_run(step: Step) -> bool:
    return isinstance(step.before, Solitaire) and step.before.splits_run(step.move)
