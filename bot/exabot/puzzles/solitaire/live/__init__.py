"""The solitaire on screen: how it is seen, the plans that suit it, and the drags that make them."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import cast

from exabot.errors import NotFoundError, StuckError, UnclearError, UnreadableError
from exabot.geometry import Box, Image, Point, Transform
from exabot.play.devices import Frame
from exabot.play.game import Game, Snapshot, Step, steps_of
from exabot.play.mover import Mover
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.habits import Habits, splits_run
from exabot.puzzles.solitaire.live.recovery import PARKING_SPOTS, put_down, put_down_from_afar
from exabot.puzzles.solitaire.live.view import (
    NEW_GAME_POINT,
    TableObservation,
    TableView,
    check_card,
    check_new_game,
    check_target,
    shows_button,
    shows_hovered_card,
)
from exabot.puzzles.solitaire.reader import read_piles, read_solitaire, to_observation
from exabot.puzzles.solitaire.reader.counter import read_win_count
from exabot.puzzles.solitaire.reader.locating import is_in_place, locate_table
from exabot.puzzles.solitaire.reader.marks import Memory, Place
from exabot.vision.observation import WinBanner
from exabot_solver.search.budget import Budget, OnProgress
from exabot_solver.solitaire.rules import LOCKED, CardMove, Solitaire
from exabot_solver.solitaire.solving import shortest_win

WATCHED = layout.PLAY_AREA.grown(20)
MOVED = 12
"""A table this far from where it was found is looked for afresh, so that only it is watched."""


class SolitaireGame(Game):
    can_deal = has_counter = True

    def __init__(self) -> None:
        super().__init__(read_solitaire)
        self._transform: Transform | None = None
        self._region: Box | None = None
        self._found: Transform | None = None
        """From the layout to the desktop."""
        self._memory = Memory()
        self._habits = Habits()
        self._refusals_planned_for = 0
        self._awaits_outcome = False
        self._last_target: int | None = None

    def find(self, frame: Frame) -> Box:
        self._transform, self._found = None, locate_table(frame.image).then(frame.to_desktop)
        return self._found.box(WATCHED)

    def read(self, frame: Frame) -> TableObservation:
        image = frame.image
        if frame.region != self._region:
            self._region, self._transform = frame.region, None
        if self._transform and is_in_place(image, self._transform):
            # A blurred mark may come clear once the table is placed anew, to a fraction of a pixel.
            with suppress(UnclearError):
                return _observe(image, self._transform, self._memory)
        transform = locate_table(image)
        watched = transform.then(frame.to_desktop).box(WATCHED)
        if self._found and math.dist(self._found.box(WATCHED), watched) > MOVED:
            raise NotFoundError("the table has moved")
        self._transform, self._memory = transform, Memory()
        return _observe(image, transform, self._memory)

    def win_count(self, snapshot: Snapshot) -> int | None:
        return read_win_count(snapshot.frame.image, TableView.of(snapshot).transform)

    def shows_win(self, snapshot: Snapshot) -> bool:
        # Until the banner starts the game may not have counted the win.
        return isinstance(snapshot.board, WinBanner)

    def confirms(self, snapshot: Snapshot, step: Step) -> bool:
        if step.after.won:
            return self.shows_win(snapshot)
        # A game that is about to turn a stack over may ignore the mouse until it has.
        is_locking = step.move.target in TableView.of(snapshot).face_up_stacks
        return snapshot.board == step.after and not is_locking

    def plan(self, snapshot: Snapshot, on_progress: OnProgress) -> list[Step] | None:
        board: Solitaire = snapshot.board
        self._refusals_planned_for = self._habits.split_refusals
        if board.won:
            # Four of a suit that were dealt together may lock only once they are moved.
            table, empty = TableView.of(snapshot), board.columns.index(())
            moves = (CardMove(pile, empty, table.piles[pile]) for pile in table.face_up_stacks[:1])
            return [Step(board, move, board) for move in moves]
        for split_runs in self._habits.split_rules():
            solution = shortest_win(board, Budget(on_progress=on_progress), split_runs=split_runs)
            if solution.status == "solved":
                return steps_of(board, solution.moves)
            if solution.status == "unknown":
                raise StuckError("The solver ran out of memory.")
        return None

    def revise(self, snapshot: Snapshot, plan: list[Step]) -> list[Step]:
        if self._habits.split_refusals == self._refusals_planned_for:
            return plan
        return []

    def press_point(self, snapshot: Snapshot, step: Step | None) -> Point:
        table = TableView.of(snapshot)
        if step is None:
            check_new_game(table)
            return table.on_desktop(NEW_GAME_POINT)
        source = self._habits.source(table, step)
        check_card(table, source)
        check_target(table, step.move.target)
        return table.on_desktop(layout.grip(*source))

    def early_press_point(self, snapshot: Snapshot, step: Step, following: Step) -> Point | None:
        table, move, pile = TableView.of(snapshot), step.move, following.move.source
        piles = cast(Solitaire, step.after).piles
        place = Place(pile, len(piles[pile]) - len(following.move.cards))
        if not self._habits.drags_plainly or piles[move.target] == LOCKED or splits_run(following):
            return None
        if _could_stray(step, following, place):
            return None
        if place.row < len(table.piles[pile]):
            with suppress(UnreadableError):
                check_card(table, place)
                return table.on_desktop(layout.grip(*place))
        return None

    def could_take_last_piece(self, step: Step) -> bool:
        others = set(step.before.legal_moves()) - {step.move}
        return any(move[:2] == (self._last_target, step.move.target) for move in others)

    def is_still_clear(self, snapshot: Snapshot, step: Step | None, frame: Frame) -> bool:
        table = TableView.of(snapshot)
        later = table._replace(frame=frame)
        if not is_in_place(frame.image, table.transform):
            return False
        if step is None:
            return shows_button(later)
        return shows_hovered_card(table, later, self._habits.source(table, step))

    def perform(self, snapshot: Snapshot, step: Step, mover: Mover) -> None:
        self._habits.perform(TableView.of(snapshot), step, mover)
        self._awaits_outcome, self._last_target = True, step.move.target

    def may_retry(self, step: Step) -> bool:
        # If the first click was lost, the second has picked up the target's card instead.
        source, target, _ = step.move
        board = cast(Solitaire, step.before)
        back = CardMove(target, source, board.piles[target][-1:])
        return not (self._habits.clicked_blindly and board.allows(back))

    def review(self, step: Step, outcome: Snapshot, landed: bool) -> bool:
        self._awaits_outcome = False
        return self._habits.review(splits_run(step), landed)

    def put_down(self, mover: Mover, on_found: Callable[[str], None]) -> None:
        if self._transform is None:
            return
        frame, held = mover.grab(), mover.released_at - mover.pressed_at
        if not (self._transform and is_in_place(frame.image, self._transform)):
            return
        table = TableView(frame, self._transform, ())
        if put_down(table, mover, on_found):
            # Any other card was picked up by the user, and says nothing of our drags.
            if self._awaits_outcome:
                self._habits.left_on_pointer(held)
                self._awaits_outcome = False
        elif put_down_from_afar(table, mover, on_found):
            self._habits.took_hold_late()

    def parking_point(self) -> Point:
        assert self._found is not None
        return self._found.point(PARKING_SPOTS[0])

    def learned(self) -> Mapping[str, object]:
        return self._habits.to_json()


def _could_stray(step: Step, following: Step, pressed: Place) -> bool:
    """A game that misses a release lets go of the cards where it next sees the pointer.

    That is on the following press for this step's cards, and on a retry for the following ones.
    """
    source, target, _ = step.move
    before, after = cast(Solitaire, step.before), cast(Solitaire, step.after)
    if pressed.pile != target and before.allows(step.move._replace(target=pressed.pile)):
        return True
    return any(
        move != following.move and board.allows(move)
        for board in (before, after)
        for pile in (source, target)
        for move in [CardMove(pressed.pile, pile, board.piles[pressed.pile][pressed.row :])]
    )


def _observe(image: Image, transform: Transform, memory: Memory) -> TableObservation:
    piles = read_piles(image, transform, memory)
    return TableObservation(
        **vars(to_observation(piles, transform)),
        transform=transform,
        piles=() if isinstance(piles, WinBanner) else piles,
    )
