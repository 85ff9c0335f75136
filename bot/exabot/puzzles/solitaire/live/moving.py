"""Making the solitaire's moves: which gesture, with how much care, and what each try teaches."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast

from exabot.errors import UnreadableError
from exabot.geometry import Point
from exabot.play.game import Snapshot, Step
from exabot.play.mover import Timing
from exabot.play.pace import FRAME, SLOW_FRAME
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live import recovery
from exabot.puzzles.solitaire.live.habits import LONGEST_CLICK_SECONDS, Habits, Splits
from exabot.puzzles.solitaire.live.hand import PARKED, Hand, UnsafeError
from exabot.puzzles.solitaire.live.possibilities import Event
from exabot.puzzles.solitaire.live.view import (
    NEW_GAME_POINT,
    TableView,
    check_card,
    check_new_game,
    check_target,
    shows_button,
    shows_hovered_card,
)
from exabot.puzzles.solitaire.live.watching import Attempt, WatchedGesture
from exabot.puzzles.solitaire.reader.locating import is_in_place
from exabot.puzzles.solitaire.reader.marks import Place
from exabot_solver.solitaire.cards import top_run
from exabot_solver.solitaire.rules import LOCKED, Solitaire

STALE_FRAME_SECONDS = 0.09
"""Something may have come up since a frame this old, so a press needs a newer one."""
QUICK_RETRIES = 2
"""After this many failures in a row, the cards are watched all the way."""
REST_PER_REFUSAL_SECONDS = 0.4
"""A split waits longer after each refusal, so that a busy game is not thought to refuse."""
MIN_REST_CHANCE = 0.1
"""An early press is not tried in a game that almost certainly needs a rest between moves."""
EARLIEST_LAG_SHARE = 0.7
"""A move hardly ever shows sooner than this share of the usual lag."""


class CardMover:
    def __init__(self) -> None:
        self.habits, self.splits = Habits(), Splits()
        self._attempt: Attempt | None = None

    def begin(self, hand: Hand) -> None:
        self.hand, self._mover, self._attempt = hand, hand.mover, None

    def move(self, snapshot: Snapshot, plan: Sequence[Step]) -> Timing | None:
        hand, table, step = self.hand, TableView.of(snapshot), plan[0]
        source = self.checked_source(table, step)
        hand.see(snapshot.board)
        hand.planned = step.move
        is_second_press = self._attempt and self._attempt.pressed_early and not self._mover.is_down
        try:
            self._attempt = self._make(table, step, source)
        except UnsafeError:
            if not hand.saw_lift:
                self._lift_any_card(table, step)
            hand.dispel_doubt()
            self._mover.end_move()
            return None
        timing = self._mover.end_move()
        if is_second_press:
            # The early press came to nothing, so its short rest must not be taken to have worked.
            timing = timing._replace(gaps=timing.gaps._replace(rest=math.inf, again=math.inf))
        if len(plan) > 1 and self._press_early(table, self._attempt, step, plan[1]):
            self._attempt = self._attempt._replace(pressed_early=True)
        return timing

    def review(self, step: Step, landed: bool) -> bool:
        """Returns False if the try failed for a known reason that is not the pace."""
        attempt = self._attempt
        assert attempt is not None
        if landed:
            wasted_press = attempt.pressed_early and not self._mover.is_down
            self.habits = self.habits.after_landing(attempt, wasted_press)
        else:
            self.habits = self.habits.after_failure(attempt)
        if _splits_run(step):
            self.splits = self.splits.after(attempt, landed)
        return not attempt.is_explained

    def recover(self, table: TableView, on_found: Callable[[str], None]) -> None:
        mover, attempt = self._mover, self._attempt
        seconds_held = mover.released_at - mover.pressed_at
        if recovery.put_down(table, mover, on_found):
            if attempt and attempt.was_a_whole_drag:
                self.habits = self.habits.after_short_drag(seconds_held)
                self._attempt = attempt._replace(is_explained=seconds_held < LONGEST_CLICK_SECONDS)
        elif attempt and recovery.put_down_from_afar(table, mover, attempt.gesture, on_found):
            self.habits = replace(self.habits, has_gripped_late=True)
            self._attempt = attempt._replace(is_explained=True)
        else:
            return
        self.hand.forget()

    def click_new_game(self, table: TableView, pause_seconds: float) -> None:
        hand = self.hand
        check_new_game(table)
        hand.forget()
        self._hover(NEW_GAME_POINT, table, shows_button, pause_seconds)
        click = [Event(NEW_GAME_POINT, is_down) for is_down in (True, False)]
        hand.send(click, hold_seconds=max(pause_seconds, 2 * self._mover.pace.lag))
        if self.habits.quirks(self._mover).stale_press:
            # The next press must not be taken on the button.
            self._mover.wait_until(self._mover.released_at + SLOW_FRAME)
            hand.dispel_doubt()

    def learned(self) -> Mapping[str, object]:
        refuses_splits = False if self.splits.refusals else None
        return {
            "split_runs": self.splits.has_split or refuses_splits,
            "cards_keep_up": self.habits.cards_keep_up,
            "drops_low": self.habits.drops_low,
            "two_clicks": bool(self._attempt and self._attempt.gesture.clicks),
            "shortest_drag": self.habits.shortest_drag_seconds,
        }

    def checked_source(self, table: TableView, step: Step) -> Place:
        """The card to press on. Raises `UnreadableError` if it or the target is covered."""
        pile = table.piles[step.move.source]
        cards = top_run(pile) if self.splits.is_in_doubt and _splits_run(step) else step.move.cards
        source = Place(step.move.source, len(pile) - len(cards))
        check_card(table, source)
        check_target(table, step.move.target)
        return source

    def _make(self, table: TableView, step: Step, source: Place) -> Attempt:
        """Unwatched if all has gone well and the rule allows it, and else by the picture."""
        hand, mover, splits = self.hand, self._mover, _splits_run(step)
        landing = table.next_place(step.move.target)
        # A split that fails must not be blamed on the game when a click is at fault.
        gesture = self.habits.gesture(source, landing, mover.pace.gaps, may_click=not splits)
        if splits:
            mover.wait_until(mover.released_at + REST_PER_REFUSAL_SECONDS * self.splits.refusals)
        if hand.mouse != gesture.pick_up[0]:
            hand.quirks = self.habits.quirks(mover)
            # Cards that take time to land look landed a frame early, and a first click that the
            # game ignores makes the second pick up a wrong card.
            seconds = FRAME if gesture.clicks and mover.pace.lag > SLOW_FRAME else 0
            self._hover_on_card(table, source, seconds)

        watched = WatchedGesture(hand, table, step.move, gesture)
        if splits and self.splits.is_in_doubt:
            return watched.lift_and_put_back()
        failures = mover.pace.failures_in_a_row
        is_routine = self.habits.cards_keep_up and not splits
        if is_routine and not failures:
            with suppress(UnsafeError):
                hand.send(gesture.events, gesture.hold_seconds)
                return Attempt(gesture)
        return watched.make(watch_arrival=not is_routine or failures > QUICK_RETRIES)

    def _lift_any_card(self, table: TableView, step: Step) -> None:
        """Cards that lift prove that the game is not frozen, which is quicker than waiting."""
        hand, gaps = self.hand, self._mover.pace.gaps
        for pile, cards in enumerate(table.piles):
            source = Place(pile, len(cards) - len(top_run(cards)))
            gesture = self.habits.gesture(source, source, gaps, may_click=False)
            events = [*gesture.hover, *gesture.pick_up, PARKED]
            if cards not in ((), LOCKED) and hand.allows(events):
                with suppress(UnreadableError, UnsafeError):
                    check_card(table, source)
                    self._hover_on_card(table, source)
                    WatchedGesture(hand, table, step.move, gesture).lift_and_put_back()
                return

    def _hover_on_card(self, table: TableView, card: Place, seconds: float = 0) -> None:
        is_clear = partial(shows_hovered_card, table, place=card)
        self._hover(layout.grip(*card), table, is_clear, seconds)

    def _hover(
        self,
        point: Point,
        table: TableView,
        is_clear: Callable[[TableView], bool],
        seconds: float,
    ) -> None:
        """Go there and wait until a press is due. Other windows are the mouse's business."""
        mover = self._mover
        if mover.is_down:
            self.hand.park()
        self.hand.send([Event(point, is_down=False)])
        mover.wait_until(max(mover.press_due, mover.moved_at + seconds))
        if mover.frame_age > STALE_FRAME_SECONDS:
            later = table._replace(frame=mover.grab())
            if not (is_in_place(later.frame.image, table.transform) and is_clear(later)):
                raise UnreadableError("something has come up under the pointer")

    def _press_early(self, table: TableView, attempt: Attempt, step: Step, following: Step) -> bool:
        """Press on the following step's card while the picture catches up with this step."""
        hand, mover, pace = self.hand, self._mover, self._mover.pace
        after, (pile, _, cards) = cast(Solitaire, step.after), following.move
        source = Place(pile, len(after.piles[pile]) - len(cards))
        due_in = max(pace.gaps.hold + pace.gaps.hover, pace.gaps.rest)
        pays = (
            self.habits.early_press_pays(attempt)
            and due_in <= min(pace.lag, STALE_FRAME_SECONDS)
            and pace.chance_enough("rest") >= MIN_REST_CHANCE
            and after.piles[step.move.target] != LOCKED
            and not _splits_run(following)
        )
        if not pays or source.row >= len(table.piles[pile]):
            return False
        press = [Event(layout.grip(*source), is_down) for is_down in (False, True)]
        hand.quirks = self.habits.quirks(mover)
        ended_at = mover.ended_at
        try:
            check_card(table, source)
            hand.send(press)
        except (UnreadableError, UnsafeError):
            return False
        # Captures before the picture can have changed would only slow the game down.
        mover.wait_until(ended_at + EARLIEST_LAG_SHARE * pace.lag)
        return True


def _splits_run(step: Step) -> bool:
    return cast(Solitaire, step.before).splits_run(step.move)
