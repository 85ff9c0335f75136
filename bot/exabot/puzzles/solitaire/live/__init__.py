"""The solitaire on screen, as the playing loop sees it."""

from collections.abc import Callable, Mapping, Sequence

from exabot.errors import StuckError
from exabot.play.game import Game, Snapshot, Step, rest_from, steps_of
from exabot.play.mover import Mover, Timing
from exabot.puzzles.solitaire.live.hand import Hand
from exabot.puzzles.solitaire.live.moving import CardMover
from exabot.puzzles.solitaire.live.reading import TableReader
from exabot.puzzles.solitaire.live.view import TableView, check_new_game
from exabot.puzzles.solitaire.reader.counter import read_win_count
from exabot.vision.observation import WinBanner
from exabot_solver.search.budget import Budget, OnProgress
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solitaire.solving import shortest_win


class SolitaireGame(TableReader, Game):
    can_deal = has_counter = True

    def __init__(self) -> None:
        super().__init__()
        self._cards = CardMover()
        self._plan: list[Step] = []

    def begin(self, mover: Mover) -> None:
        super().begin(mover)
        self._cards.begin(Hand(mover, self.on_desktop))

    def plan(self, snapshot: Snapshot, on_progress: OnProgress) -> list[Step] | None:
        board: Solitaire = snapshot.board
        if board.won:
            # Four of a suit that were dealt together may lock only once they are moved.
            table, empty = TableView.of(snapshot), board.columns.index(())
            moves = (CardMove(pile, empty, table.piles[pile]) for pile in table.face_up_stacks[:1])
            return [Step(board, move, board) for move in moves]
        self._plan = rest_from(board, self._plan) or self._solve(board, on_progress)
        return self._plan or None

    def move(self, snapshot: Snapshot, plan: Sequence[Step]) -> Timing | None:
        return self._cards.move(snapshot, plan)

    def is_settled(self, snapshot: Snapshot) -> bool:
        if snapshot.board.won:
            # Until the banner starts the game may not have counted the win.
            return isinstance(snapshot.board, WinBanner)
        # A game that is about to turn a stack over may ignore the mouse until it has.
        move = self._cards.hand.planned
        return move is None or move.target not in TableView.of(snapshot).face_up_stacks

    def review(self, step: Step, outcome: Snapshot, landed: bool) -> bool:
        rules = self._cards.splits.rules()
        pace_matters = self._cards.review(step, landed)
        if self._cards.splits.rules() != rules:
            self._plan = []
        return pace_matters

    def park(self) -> bool:
        return self._cards.hand.park()

    def recover(self, on_found: Callable[[str], None]) -> None:
        if table := self._table_in(self._mover.grab()):
            self._cards.recover(table, on_found)

    def deal(self, snapshot: Snapshot, pause_seconds: float) -> None:
        self._cards.click_new_game(TableView.of(snapshot), pause_seconds)

    def win_count(self, snapshot: Snapshot) -> int | None:
        return read_win_count(snapshot.frame.image, TableView.of(snapshot).transform)

    def check_first_press(self, snapshot: Snapshot) -> None:
        table, is_won = TableView.of(snapshot), isinstance(snapshot.board, WinBanner)
        plan = None if is_won else self.plan(snapshot, lambda _: None)
        if plan is None:
            check_new_game(table)
        elif plan:
            self._cards.checked_source(table, plan[0])

    def learned(self) -> Mapping[str, object]:
        return self._cards.learned()

    def _solve(self, board: Solitaire, on_progress: OnProgress) -> list[Step]:
        for split_runs in self._cards.splits.rules():
            solution = shortest_win(board, Budget(on_progress=on_progress), split_runs=split_runs)
            if solution.status == "solved":
                return steps_of(board, solution.moves)
            if solution.status == "unknown":
                raise StuckError("The solver ran out of memory.")
        return []
