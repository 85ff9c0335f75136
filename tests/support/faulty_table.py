"""The practice table with habits and faults, and a log by which to judge the player."""

import math
import random
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from exabot.geometry import Point
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing.artwork import CARD
from exabot.puzzles.solitaire.drawing.scene import Loose, lifted, place
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot_solver import CardMove, Solitaire
from exabot_solver.search.budget import Budget
from exabot_solver.solitaire.cards import top_run
from exabot_solver.solitaire.rules import LOCKED, PILES
from exabot_solver.solitaire.solving import shortest_win
from tests.support.habits import Habits

_legal_moves = lru_cache(1)(Solitaire.legal_moves)


class FaultyTable(PracticeTable):
    """Each fault is a function of how many such events there have been, this one included."""

    def __init__(self, deals, habits=None, seed=1, **faults):
        super().__init__(iter(deals), deal_seconds=0.5)
        self.habits, self.faults, self.log = habits or Habits(), faults, Counter()
        self.landing_seconds = self.habits.land
        self.click_seconds = self.habits.click_seconds
        self.click_distance = self.habits.click_distance
        self.move_times, self.played = [], []
        self._chance = random.Random(seed)
        self._dealt, self._moved_at, self._released_at = self.board, 0, -math.inf
        self._last_pointer = self._drawn = self.pointer
        self._pending, self._armed, self._locking = None, False, None

    def hold(self, pile):
        """Put the pile's last card on the pointer, which lies on it, as the user might have."""
        row = len(self.board.piles[pile]) - 1
        x, y = self._drawn = place(pile, row)
        self.pointer = Point(x + self._chance.randrange(120), y + self._chance.randrange(180))
        super().grab(pile, row)
        self._grabbed = -math.inf, Point(0, 0)

    def strikes(self, fault):
        self.log[fault] += 1
        return self.faults.get(fault, lambda _: False)(self.log[fault])

    def sample(self, now, pointer, down):
        passed, self._last_pointer = now - self.now, self.pointer
        if pointer != self.pointer:
            self._moved_at = now
        self.now, self.pointer = now, pointer
        if self._pending and down:
            self._start_drag()
        if self.held and (down or not self._down or not self.habits.drop_stale):
            self._follow(passed)
        if self._down and not down:
            self._pending, self._released_at = None, now
            if self._armed and layout.NEW_GAME.contains(pointer):
                self._deal_again()
            self._armed = False
        super().sample(now, pointer, down)

    def press(self):
        habits, pointer = self.habits, self.pointer
        self.log["press"] += 1
        if (
            self.strikes("swallow_click")
            or (habits.focus_click and self.log["press"] == 1)
            or self.now - self._moved_at < habits.needs_hover
            or self.now - self._released_at < habits.double_click
        ):
            return
        if habits.stale_press and not self.held:
            self.pointer = self._last_pointer
        super().press()
        self.pointer = pointer
        self.log["harmful_click"] += self.instructions

    def grab(self, pile, row):
        habits = self.habits
        rested = self.dropped_at + habits.land + (habits.lock_delay if self._locking else 0)
        splits = self.board.splits_run(CardMove(pile, pile, self.board.piles[pile][row:]))
        if not (
            (habits.busy and self.now < rested)
            or self.now < self.dealt_at + self._deal_seconds + habits.deaf_deal
            or self.strikes("lose_grab")
            or self._chance.random() < habits.lose_grab
            or (splits and habits.no_split)
        ):
            self._pending = pile, row, self.pointer, self.now
            self._start_drag()

    def _start_drag(self):
        habits, (pile, row, pressed, when) = self.habits, self._pending
        if self.now - when < habits.long_press:
            self._pending = self._pending if self.pointer == pressed else None
        elif math.dist(self.pointer, pressed) >= habits.threshold:
            self._pending, self._drawn = None, place(pile, row)
            super().grab(pile, row)
            if self.held and (habits.snap or not habits.threshold_rebase):
                grip = habits.snap or (pressed.x - self._drawn.x, pressed.y - self._drawn.y)
                self.held = self.held._replace(grip=Point(*grip))
            if self.held and not habits.threshold_rebase:
                self._grabbed = self.now, pressed
            if self.held:
                self._follow(0)

    def _follow(self, seconds):
        habits, goal = self.habits, super().in_the_air(self.held).corner
        share = 1 - math.exp(-seconds / habits.inertia) if habits.inertia else 1
        if habits.top_speed:
            share = min(share, habits.top_speed * seconds / max(1, math.dist(self._drawn, goal)))
        self._drawn = Point(*(a + (b - a) * share for a, b in zip(self._drawn, goal, strict=True)))

    def in_the_air(self, held):
        right, down = self.habits.held_offset
        return Loose(held.cards, Point(round(self._drawn.x + right), round(self._drawn.y + down)))

    def pile_under(self, held):
        habits, piles = self.habits, lifted(self.board.piles, held.source, held.cards)
        as_drawn = habits.drop_drawn or habits.drop_stale
        card = CARD.moved(*(self._drawn if as_drawn else super().in_the_air(held).corner))
        tops = [layout.card_box(pile, max(0, len(piles[pile]) - 1)) for pile in PILES]
        overlaps = [card.overlap(top).area for top in tops]
        test = {
            "overlap": lambda pile: overlaps[pile] == max(overlaps) > 0,
            "pointer": lambda pile: tops[pile].contains(self.pointer),
            "centre": lambda pile: tops[pile].contains(card.centre),
            "first-legal": lambda pile: overlaps[pile] and pile in self.targets(held),
            "near-next": lambda pile: math.dist(card.corner, place(pile, len(piles[pile]))) < 40,
        }[habits.drop_test]
        return next(filter(test, PILES), None)

    def targets(self, held):
        moves = _legal_moves(self.board)
        return [move.target for move in moves if (move.source, move.cards) == held[:2]]

    def drop(self, held, target):
        self.log["illegal_drop"] += target not in (None, held.source, *self.targets(held))
        is_lost = target in self.targets(held) and self.strikes("lose_drop")
        if is_lost or self._chance.random() < self.habits.lose:
            target = None
        others = [other for other in self.targets(held) if other != target]
        if others and self.strikes("land_elsewhere"):
            target = others[0]
        self._locking = None
        super().drop(held, target)

    def play(self, move):
        self.log["move"] += 1
        self.played.append(move)
        self.move_times.append((self.log["deal"], self.now))
        stack = self.board.piles[move.target] + move.cards
        super().play(move)
        if self.board.piles[move.target] == LOCKED:
            self._locking = move.target, stack

    def new_game(self):
        habits = self.habits
        deaf_until = self.dropped_at + habits.banner_delay + habits.deaf_banner
        if not (self.strikes("miss_new_game") or (self.board.won and self.now < deaf_until)):
            self._armed = habits.button_on_release
            if not self._armed:
                self._deal_again()
        self.log["early_new_game"] += self.board.won and not self.scene(self.now).banner

    def _deal_again(self):
        if not self.board.won:
            best = shortest_win(self._dealt, Budget(), split_runs=not self.habits.no_split)
            self.log["abandoned" if best.status == "solved" else "lost_deal"] += 1
        super().new_game()
        self.log["deal"] += 1
        self._dealt, self._locking = self.board, None

    @property
    def hovered(self):
        """The run under the pointer, as its pile and first row."""
        if self.held or self.dealing or self.board.won or not (spot := self.card_under_pointer()):
            return None
        cards = self.board.piles[spot[0]][spot[1] :]
        return spot if cards != LOCKED and cards == top_run(cards) else None

    def scene(self, now):
        habits, scene = self.habits, super().scene(now)
        since_landing = now - self.dropped_at - habits.land
        if scene.banner and habits.banner_delay:
            scene = replace(
                scene,
                banner=super()
                .scene(max(now - habits.banner_delay, self.dropped_at + habits.land))
                .banner,
            )
        if self._locking and 0 <= since_landing < habits.lock_delay:
            pile, stack = self._locking
            scene = replace(scene, piles=(*scene.piles[:pile], stack, *scene.piles[pile + 1 :]))
        elif habits.hover_lift and self.hovered and not scene.loose:
            pile, row = self.hovered
            cards, (x, y) = scene.piles[pile][row:], place(pile, row)
            risen = Loose(cards, Point(x, y - habits.hover_lift))
            scene = replace(scene, piles=lifted(scene.piles, pile, cards), loose=(risen,))
        return scene
