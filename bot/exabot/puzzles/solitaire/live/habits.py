"""How the game treats a held card, as the moves so far have shown, and the moves that suit it."""

import math
from typing import cast

from exabot.geometry import Point
from exabot.play.game import Step
from exabot.play.mover import Mover
from exabot.play.pace import FRAME, Gaps
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.dragging import CREEP, Drag, DragResult, Style
from exabot.puzzles.solitaire.live.view import TableView
from exabot.puzzles.solitaire.reader.marks import Place
from exabot_solver.solitaire.cards import top_run
from exabot_solver.solitaire.rules import Solitaire

JUMPS_TO_TRUST = 2
REFUSALS_TO_GIVE_UP = 4
"""How often the game must refuse to split a run before a deal that needs it counts as lost."""
REST_PER_REFUSAL = 0.4
"""So that a game that is only busy is not thought to refuse."""
DEAD_CLICKS_TO_GIVE_UP = 3
FAILURES_TO_TUG = 4
"""A glow can hide that the cards lift late, so a tug is also tried when nothing quick lands."""
LONGEST_CLICK = 1.1
OFF_PLACE = layout.ROW_PITCH / 2
"""Held any nearer to where it will lie, a card could look as if it had landed."""
LOW_DROP = 50
"""How far below its place to drop a card, for a game that centres it on the pointer."""
MISSES_TO_CHANGE_AIM = 3
QUICK_RETRIES = 2
CARRIED = (DragResult.LIFTED, DragResult.ARRIVED, DragResult.JUMPED, DragResult.GLIDED)


class Habits:
    """The quickest way is assumed until the game shows otherwise.

    That goes for lifting part of a run too, which nobody has seen the game allow.
    """

    def __init__(self) -> None:
        self.split_refusals = 0
        self._doubts_split = False
        """A failed split is a refusal only if the whole run then lifts. Else the mouse failed."""
        self._has_split = self._has_clicked = False
        self._jumps_in_a_row = self._misses_in_a_row = self._dead_clicks = 0
        self._first_failures = 0
        """Those before the first move by the clock has landed."""
        self._drops_low = self._has_been_quick = self._has_lost_drag = False
        self._shortest_drag = 0.0
        self._lifts_at = math.inf
        # Of the last try.
        self._style = Style()
        self._outcome: DragResult | None = None
        self._seconds, self._lifted_at = 0.0, math.inf
        self._is_explained = True

    @property
    def cards_keep_up(self) -> bool:
        """Whether held cards follow the pointer at once, so that they can be dropped unseen."""
        return self._jumps_in_a_row >= JUMPS_TO_TRUST

    @property
    def drags_plainly(self) -> bool:
        """Whether the last move ended as a drag by the clock."""
        return self.cards_keep_up and not self._style.clicks and self._was_unwatched

    @property
    def clicked_blindly(self) -> bool:
        """Whether the last move was made by two clicks, with no look at where the cards were."""
        return self._style.clicks and self._was_unwatched

    @property
    def _was_unwatched(self) -> bool:
        return self._outcome in (None, DragResult.LIFTED)

    @property
    def _lifts_late(self) -> bool:
        """Whether cards have been seen to lift, but never at the first creep."""
        return CREEP[0] < self._lifts_at < math.inf

    def split_rules(self) -> tuple[bool, ...]:
        """Whether to plan with split runs, in the order to try."""
        if self.split_refusals >= REFUSALS_TO_GIVE_UP:
            return (False,)
        return (False, True) if self.split_refusals else (True,)

    def source(self, table: TableView, step: Step) -> Place:
        """The card to press on."""
        pile = table.piles[step.move.source]
        cards = top_run(pile) if self._doubts_split and splits_run(step) else step.move.cards
        return Place(step.move.source, len(pile) - len(cards))

    def perform(self, table: TableView, step: Step, mover: Mover) -> None:
        """By the clock if all is known and has gone well, and else with the care that it takes."""
        failures, splits = mover.pace.failures_in_a_row, splits_run(step)
        landing = table.next_place(step.move.target)
        self._style, self._is_explained = self._choose_style(mover.pace.gaps, splits), False
        drop = self._drop_point(landing, failures)
        drag = Drag(mover, table, self.source(table, step), drop, self._style)
        if splits:
            mover.wait_until(mover.released_at + REST_PER_REFUSAL * self.split_refusals)
        started, is_routine = mover.clock.now(), self.cards_keep_up and not splits
        if splits and self._doubts_split:
            self.split_refusals += drag.lift_and_put_back()
            self._outcome, self._is_explained = None, True
        elif is_routine and (not failures or (failures == 1 and self._may_repeat_unseen(step))):
            drag.by_the_clock()
            self._outcome = None
        else:
            may_be_late = failures and self._outcome is not DragResult.LANDED_BEFORE
            earlier_try = (landing, self._seconds) if may_be_late else None
            watch_arrival = not is_routine or failures > QUICK_RETRIES
            self._outcome = drag.by_the_picture(earlier_try, watch_arrival)
        self._lifted_at = drag.lifted_at
        self._seconds = min(mover.clock.now() - started, 1.5 * mover.pace.lag)

    def left_on_pointer(self, held: float) -> None:
        """A card was left hanging, and the last press had lasted that long."""
        if not self._style.clicks and self._outcome in (None, *CARRIED):
            self._shortest_drag = max(self._shortest_drag, min(1.5 * held + FRAME, LONGEST_CLICK))
            self._is_explained = held < LONGEST_CLICK

    def took_hold_late(self) -> None:
        """A card was gripped where a drag ended, so the next must begin with a tug."""
        self._first_failures, self._is_explained = FAILURES_TO_TUG, True

    def review(self, splits: bool, landed: bool) -> bool:
        """Learn from the last try. False if it is known why it failed, and not for haste."""
        outcome = self._outcome
        if outcome is DragResult.GLIDED:
            self._jumps_in_a_row = 0
        self._misses_in_a_row += outcome in CARRIED
        self._has_been_quick |= landed and outcome is None
        self._first_failures += not (landed or self._has_been_quick)
        # A glow under the pointer can look like cards that lift and arrive.
        if landed:
            self._jumps_in_a_row += outcome is DragResult.JUMPED
            self._has_lost_drag |= self._has_been_quick and outcome is DragResult.LIFTED
            self._lifts_at = min(self._lifts_at, self._lifted_at)
            if splits:
                self._has_split, self.split_refusals = True, 0
        if self._style.clicks:
            self._has_clicked |= landed
            self._dead_clicks += outcome is DragResult.NOT_LIFTED
        self._doubts_split = splits and outcome is DragResult.NOT_LIFTED and not self._has_split
        return not self._is_explained

    def to_json(self) -> dict[str, object]:
        refuses = False if self.split_refusals else None
        return {
            "split_runs": True if self._has_split else refuses,
            "cards_keep_up": self.cards_keep_up,
            "drops_low": self._drops_low,
            "two_clicks": self._style.clicks,
            "shortest_drag": self._shortest_drag,
        }

    def _may_repeat_unseen(self, step: Step) -> bool:
        """In a game that loses drags, and would refuse this one if the picture were only late."""
        ways = {move[:2] for move in cast(Solitaire, step.after).legal_moves()}
        return self._has_lost_drag and not self._style.clicks and step.move[:2] not in ways

    def _choose_style(self, gaps: Gaps, splits: bool) -> Style:
        """Two clicks, where they work and take less time than a drag long enough to be one."""
        two_clicks = 2 * gaps.hold + max(gaps.hold + gaps.hover, gaps.again)
        are_dead = self._dead_clicks >= DEAD_CLICKS_TO_GIVE_UP or self._lifts_late
        # A split that fails must not be blamed on the game when a click is at fault.
        if two_clicks < self._shortest_drag and (self._has_clicked or not are_dead) and not splits:
            return Style(clicks=True)
        tug = self._lifts_late or self._first_failures >= FAILURES_TO_TUG
        return Style(held=self._shortest_drag, tug=tug)

    def _drop_point(self, landing: Place, failures_in_a_row: int) -> Point:
        """Where to let go. When cards arrive and still do not land, the other height is tried."""
        if not failures_in_a_row:
            self._misses_in_a_row = 0
        elif self._misses_in_a_row >= MISSES_TO_CHANGE_AIM:
            self._misses_in_a_row, self._drops_low = 0, not self._drops_low
        x, y = layout.grip(*landing)
        if self._drops_low:
            return Point(x, y + LOW_DROP)
        return Point(x, y - OFF_PLACE if landing.row else y + OFF_PLACE)


def splits_run(step: Step) -> bool:
    return isinstance(step.before, Solitaire) and step.before.splits_run(step.move)
