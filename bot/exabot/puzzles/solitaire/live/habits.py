"""What the game has shown of how it treats held cards, and the gesture that suits it."""

import math
from dataclasses import dataclass, replace

from exabot.geometry import Point
from exabot.play.mover import Mover
from exabot.play.pace import FRAME, SLOW_FRAME, SURE, Gaps
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.gestures import Gesture
from exabot.puzzles.solitaire.live.possibilities import Quirks
from exabot.puzzles.solitaire.live.watching import CARRIED, CREEP_PIXELS, Attempt, Sighting
from exabot.puzzles.solitaire.reader.marks import Place

JUMPS_TO_TRUST = 2
DEAD_CLICKS_TO_GIVE_UP = 3
FAILURES_TO_TUG = 4
"""A glow can hide that the cards lift late, so a tug is also tried when no quick drag lands."""
MISSES_TO_CHANGE_AIM = 3
REFUSALS_TO_GIVE_UP = 4
"""How often the game must refuse to split a run before a deal that needs it counts as lost."""
LONGEST_CLICK_SECONDS = 1.1
OFF_PLACE_PIXELS = layout.ROW_PITCH / 2
"""A card that is held any nearer to its new place could look as if it had landed."""
OFF_GRIP_PIXELS = 4
"""A card that is held exactly over another could be read as lying in its place."""
LOW_DROP_PIXELS = 50
"""A game that centres a card on the pointer needs it dropped this far below its place."""
MOVES_PER_WASTED_PRESS = 12
"""An early press hides the board in a game that draws held cards larger, so it is tried seldom."""


@dataclass(frozen=True)
class Habits:
    """The quickest gesture is tried until the game shows that it needs another."""

    jumps_in_a_row: int = 0
    """How often held cards have been seen to follow the pointer at once."""
    takes_quick_moves: bool = False
    """Whether an unwatched gesture has landed."""
    first_failures: int = 0
    """The tries that failed before that."""
    lift_pixels: float = math.inf
    """The shortest creep that has been seen to lift cards."""
    has_gripped_late: bool = False
    shortest_drag_seconds: float = 0
    """A shorter drag has left the cards on the pointer."""
    dead_clicks: int = 0
    """How many first clicks in a row have lifted nothing. A move by clicks puts it below zero."""
    misses: int = 0
    """How often cards were carried to their target and did not land, since some last did."""
    drops_low: bool = False
    moves_until_early_press: int = 0

    @property
    def cards_keep_up(self) -> bool:
        return self.jumps_in_a_row >= JUMPS_TO_TRUST

    @property
    def lifts_late(self) -> bool:
        return CREEP_PIXELS[0] < self.lift_pixels < math.inf

    @property
    def needs_tug(self) -> bool:
        return self.lifts_late or self.has_gripped_late or self.first_failures >= FAILURES_TO_TUG

    def gesture(self, source: Place, landing: Place, gaps: Gaps, may_click: bool) -> Gesture:
        """Two clicks are used where they work and take less time than a long enough drag."""
        start, (x, y) = layout.grip(*source), layout.grip(*landing)
        if self.drops_low:
            end = Point(x, y + LOW_DROP_PIXELS)
        else:
            end = Point(x, y - OFF_PLACE_PIXELS if landing.row else y + OFF_PLACE_PIXELS)
        click_seconds = 2 * gaps.hold + max(gaps.hold + gaps.hover, gaps.again)
        are_dead = self.dead_clicks >= DEAD_CLICKS_TO_GIVE_UP or self.lifts_late
        if may_click and not are_dead and click_seconds < self.shortest_drag_seconds:
            if landing.row and not self.drops_low:
                # The second click is a press too, so it goes where the picture has been checked.
                end = Point(x, y - layout.ROW_PITCH + OFF_GRIP_PIXELS)
            return Gesture(start, end, clicks=True, pauses=gaps.hover > 0 or gaps.again > gaps.hold)
        return Gesture(start, end, hold_seconds=self.shortest_drag_seconds, tugs=self.needs_tug)

    def quirks(self, mover: Mover) -> Quirks:
        """What the game may do with the next move's events. Quick moves that land rule most out."""
        pace, gaps = mover.pace, mover.pace.gaps
        hovers_anyway = mover.press_due - max(mover.move_due, mover.clock.now()) > SLOW_FRAME
        return Quirks(
            stale_press=gaps.hover > 0 or not (hovers_anyway or pace.chance_enough("hover") > SURE),
            stale_drop=gaps.carry > 0 or pace.chance_enough("carry") < SURE,
            glides=not self.cards_keep_up,
            grips_late=self.needs_tug or not self.takes_quick_moves,
            click_carries=self.shortest_drag_seconds > 0 or not self.takes_quick_moves,
        )

    def early_press_pays(self, attempt: Attempt) -> bool:
        """An early press would hide cards that stay on the pointer, so a quick drag comes first."""
        is_quick = attempt.sighting in (Sighting.UNWATCHED, Sighting.LIFTED)
        is_due = self.takes_quick_moves and not self.moves_until_early_press
        return is_due and is_quick and not attempt.gesture.clicks

    def after_landing(self, attempt: Attempt, wasted_press: bool) -> "Habits":
        """Only a move that lands proves that cards lifted or jumped: a glow can look the same."""
        jumps = self.jumps_in_a_row + (attempt.sighting is Sighting.JUMPED)
        early_press_in = self.moves_until_early_press - 1 + MOVES_PER_WASTED_PRESS * wasted_press
        return replace(
            self,
            jumps_in_a_row=0 if attempt.sighting is Sighting.GLIDED else jumps,
            takes_quick_moves=self.takes_quick_moves or attempt.sighting is Sighting.UNWATCHED,
            lift_pixels=min(self.lift_pixels, attempt.lift_pixels),
            dead_clicks=-DEAD_CLICKS_TO_GIVE_UP if attempt.gesture.clicks else self.dead_clicks,
            misses=0,
            moves_until_early_press=max(0, early_press_in),
        )

    def after_failure(self, attempt: Attempt) -> "Habits":
        """When cards arrive several times and do not land, the other height is tried."""
        misses = self.misses + (attempt.sighting in CARRIED)
        is_dead_click = attempt.gesture.clicks and attempt.sighting is Sighting.NOT_LIFTED
        return replace(
            self,
            jumps_in_a_row=0 if attempt.sighting is Sighting.GLIDED else self.jumps_in_a_row,
            first_failures=self.first_failures + (not self.takes_quick_moves),
            dead_clicks=self.dead_clicks + is_dead_click,
            misses=misses % MISSES_TO_CHANGE_AIM,
            drops_low=self.drops_low != (misses == MISSES_TO_CHANGE_AIM),
        )

    def after_short_drag(self, seconds: float) -> "Habits":
        """A drag of that length has left the cards on the pointer."""
        longer = min(1.5 * seconds + FRAME, LONGEST_CLICK_SECONDS)
        return replace(self, shortest_drag_seconds=max(self.shortest_drag_seconds, longer))


@dataclass(frozen=True)
class Splits:
    """Whether the game lifts part of a run, which nobody has seen it do."""

    has_split: bool = False
    refusals: int = 0
    is_in_doubt: bool = False
    """A split did not lift. It was refused only if the whole run lifts; else the mouse failed."""

    def rules(self) -> tuple[bool, ...]:
        """Whether to plan with split runs, in the order to try."""
        if self.refusals >= REFUSALS_TO_GIVE_UP:
            return (False,)
        return (False, True) if self.refusals else (True,)

    def after(self, attempt: Attempt, landed: bool) -> "Splits":
        """Learn from a try at a split, or from lifting the whole run in its place."""
        if landed or self.has_split:
            return Splits(has_split=True)
        if self.is_in_doubt:
            return Splits(refusals=self.refusals + (attempt.sighting is Sighting.PUT_BACK))
        return replace(self, is_in_doubt=attempt.sighting is Sighting.NOT_LIFTED)
