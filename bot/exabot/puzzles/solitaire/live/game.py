"""The solitaire on screen: how it is seen, the plans that suit it, and the drags that make them."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress

from exabot.errors import NotFoundError, StuckError, UnclearError
from exabot.geometry import Box, Image, Point, Transform
from exabot.play.controls import Controls
from exabot.play.devices import Frame
from exabot.play.game import Game, Snapshot, Step, steps_of
from exabot.puzzles.solitaire import layout, reader
from exabot.puzzles.solitaire.live import covers
from exabot.puzzles.solitaire.live.dragging import Drag
from exabot.puzzles.solitaire.live.habits import Habits
from exabot.puzzles.solitaire.live.table import Table, TableObservation
from exabot.puzzles.solitaire.reader.marks import Place
from exabot.vision.observation import WinBanner
from exabot_solver.search.budget import Budget, Progress
from exabot_solver.solitaire.cards import top_run
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solitaire.solving import shortest_win

WATCHED = layout.PLAY_AREA.grown(20)
MOVED = 12
"""A table this many pixels from its place is looked for afresh, so that only it is watched."""
PARKING = Point(WATCHED.centre.x, layout.HEADER.y + 30)


class SolitaireGame(Game):
    can_deal = has_counter = True

    def __init__(self) -> None:
        super().__init__(reader.read_solitaire)
        self._transform: Transform | None = None
        self._region: Box | None = None
        self._parking: Point | None = None
        self._memory = reader.Memory()
        self._habits = Habits()

    def find(self, frame: Frame) -> Box:
        to_desktop = reader.locate_table(frame.image).then(frame.to_desktop)
        self._transform, self._parking = None, to_desktop.point(PARKING)
        return to_desktop.box(WATCHED)

    def read(self, frame: Frame) -> TableObservation:
        image = frame.image
        if frame.region != self._region:
            self._region, self._transform = frame.region, None
        if self._transform and reader.is_in_place(image, self._transform):
            # A blurred mark may come clear once the table is placed anew, to a fraction of a pixel.
            with suppress(UnclearError):
                return _observe(image, self._transform, self._memory)
        transform = reader.locate_table(image)
        was = self._transform or transform
        if math.dist(was.box(WATCHED), transform.box(WATCHED)) > MOVED:
            raise NotFoundError("the table has moved")
        self._transform, self._memory = transform, reader.Memory()
        return _observe(image, transform, self._memory)

    def win_count(self, snapshot: Snapshot) -> int | None:
        return reader.read_win_count(snapshot.frame.image, Table.of(snapshot).transform)

    def shows_win(self, snapshot: Snapshot) -> bool:
        # Until the banner starts the game may not have counted the win.
        return isinstance(snapshot.board, WinBanner)

    def confirms(self, snapshot: Snapshot, step: Step) -> bool:
        if step.after.won:
            return self.shows_win(snapshot)
        # A game that is about to turn a stack over may ignore the mouse until it has.
        is_locking = step.move.target in Table.of(snapshot).face_up_stacks
        return snapshot.board == step.after and not is_locking

    def plan(
        self, snapshot: Snapshot, on_progress: Callable[[Progress], None]
    ) -> list[Step] | None:
        board: Solitaire = snapshot.board
        if board.won:
            # Four of a suit that were dealt together may lock only once they are moved.
            table, empty = Table.of(snapshot), board.columns.index(())
            moves = (CardMove(pile, empty, table.piles[pile]) for pile in table.face_up_stacks[:1])
            return [Step(board, move, board) for move in moves]
        for split_runs in self._habits.split_rules():
            solution = shortest_win(board, Budget(on_progress=on_progress), split_runs=split_runs)
            if solution.status == "solved":
                return steps_of(board, solution.moves)
            if solution.status == "unknown":
                raise StuckError("The solver ran out of memory.")
        return None

    def allows(self, step: Step) -> bool:
        return not (self._habits.split_refusals and _splits_run(step))

    def press_point(self, snapshot: Snapshot, step: Step | None) -> Point:
        table = Table.of(snapshot)
        if step is None:
            covers.check_new_game(table)
            return table.on_desktop(covers.NEW_GAME_POINT)
        source = self._source(table, step)
        covers.check_card(table, source)
        covers.check_target(table, step.move.target)
        return table.on_desktop(layout.grip(*source))

    def is_still_clear(self, snapshot: Snapshot, step: Step | None, frame: Frame) -> bool:
        table = Table.of(snapshot)
        later = table._replace(frame=frame)
        if not reader.is_in_place(frame.image, table.transform):
            return False
        if step is None:
            return covers.shows_button(later)
        return covers.shows_hovered_card(table, later, self._source(table, step))

    def perform(self, snapshot: Snapshot, step: Step, controls: Controls) -> None:
        table, habits = Table.of(snapshot), self._habits
        landing = table.next_place(step.move.target)
        drop = habits.drop_point(landing, controls.pace.failures_in_a_row)
        drag = Drag(controls, table, self._source(table, step), drop)
        splits = _splits_run(step)
        if splits and habits.doubts_split:
            habits.tried_whole_run(drag.lift_and_put_back())
        elif controls.pace.is_proven and habits.cards_keep_up and not splits:
            drag.by_the_clock()
        else:
            is_retry = controls.pace.failures_in_a_row and not habits.just_put_back
            habits.watched(drag.by_the_picture(landing if is_retry else None), splits)

    def parking_point(self) -> Point:
        assert self._parking is not None
        return self._parking

    def learned(self) -> Mapping[str, object]:
        return self._habits.to_json()

    def _source(self, table: Table, step: Step) -> Place:
        pile = table.piles[step.move.source]
        whole_run = self._habits.doubts_split and _splits_run(step)
        return Place(
            step.move.source, len(pile) - len(top_run(pile) if whole_run else step.move.cards)
        )


def _observe(image: Image, transform: Transform, memory: reader.Memory) -> TableObservation:
    piles = reader.read_piles(image, transform, memory)
    return TableObservation(
        **vars(reader.to_observation(piles, transform)),
        transform=transform,
        piles=() if isinstance(piles, WinBanner) else piles,
    )


def _splits_run(step: Step) -> bool:
    return isinstance(step.before, Solitaire) and step.before.splits_run(step.move)
