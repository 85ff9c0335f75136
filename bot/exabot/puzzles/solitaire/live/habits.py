"""What the drags so far have shown of how the game treats a held card."""

from exabot.geometry import Point
from exabot.play.pace import TRIALS
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.dragging import Outcome
from exabot.puzzles.solitaire.reader.marks import Place

REFUSALS_TO_GIVE_UP = 4
"""How often the game must refuse to split a run before a deal that needs it counts as lost."""
OFF_PLACE = layout.ROW_PITCH / 2
"""Held any nearer to where it will lie, a card could look as if it had landed."""
LOW_DROP = 50
"""How far below its place to drop a card, for a game that centres it on the pointer."""
MISSES_TO_CHANGE_AIM = 3


class Habits:
    """Nobody has seen the game lift part of a run, so it is tried, and given up if refused."""

    def __init__(self) -> None:
        self.split_refusals = 0
        self.doubts_split = False
        """A failed split is a refusal only if the whole run then lifts. Else the mouse failed."""
        self.just_put_back = False
        self._has_split = False
        self._jumps_in_a_row = 0
        self._misses_in_a_row = 0
        self._drops_low = False

    @property
    def cards_keep_up(self) -> bool:
        """Whether held cards follow the pointer at once, so that they can be dropped unseen."""
        return self._jumps_in_a_row >= TRIALS

    def split_rules(self) -> tuple[bool, ...]:
        """Whether to plan with split runs, in the order to try."""
        if self.split_refusals >= REFUSALS_TO_GIVE_UP:
            return (False,)
        return (False, True) if self.split_refusals else (True,)

    def drop_point(self, landing: Place, failures_in_a_row: int) -> Point:
        """Where to let go. When cards arrive and still do not land, the other height is tried."""
        if not failures_in_a_row:
            self._misses_in_a_row = 0
        elif self._misses_in_a_row >= MISSES_TO_CHANGE_AIM:
            self._misses_in_a_row, self._drops_low = 0, not self._drops_low
        x, y = layout.grip(*landing)
        if self._drops_low:
            return Point(x, y + LOW_DROP)
        return Point(x, y - OFF_PLACE if landing.row else y + OFF_PLACE)

    def watched(self, outcome: Outcome, splits_run: bool) -> None:
        self.just_put_back = outcome is Outcome.LANDED_BEFORE
        if outcome is Outcome.GLIDED:
            self._jumps_in_a_row = 0
        self._jumps_in_a_row += outcome is Outcome.JUMPED
        if outcome in (Outcome.ARRIVED, Outcome.JUMPED, Outcome.GLIDED):
            self._misses_in_a_row += 1
            if splits_run:
                self._has_split, self.split_refusals = True, 0
        self.doubts_split = splits_run and outcome is Outcome.NOT_LIFTED and not self._has_split

    def tried_whole_run(self, lifted: bool) -> None:
        self.split_refusals += lifted
        self.doubts_split = False

    def to_json(self) -> dict[str, object]:
        refuses = False if self.split_refusals else None
        return {
            "split_runs": True if self._has_split else refuses,
            "cards_keep_up": self.cards_keep_up,
            "drops_low": self._drops_low,
        }
