"""The practice table in memory, with faults to switch on and a referee who sees every click."""

import random
from collections import Counter

from exabot.play.options import Options
from exabot.play.session import play
from exabot.play.tally import Tally
from exabot.puzzles.solitaire.practice.simulation import SimulatedDesktop
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot_solver import CardMove


class FaultyTable(PracticeTable):
    """Each fault is a function of how many such events there have been, this one included."""

    def __init__(self, deals, **faults):
        super().__init__(iter(deals), deal_seconds=0.5)
        self.faults, self.log = faults, Counter()
        self.last_pointer = self.pointer

    def strikes(self, fault):
        self.log[fault] += 1
        return self.faults.get(fault, lambda _: False)(self.log[fault])

    def sample(self, now, pointer, down):
        self.last_pointer = self.pointer
        super().sample(now, pointer, down)

    def press(self):
        hasty = self.pointer != self.last_pointer and self.strikes("needs_hover")
        if not self.strikes("swallow_click") and not hasty:
            super().press()
        self.log["harmful_click"] += self.instructions

    def grab(self, pile, row):
        splits = self.board.splits_run(CardMove(pile, pile, self.board.piles[pile][row:]))
        if not self.strikes("lose_grab") and not (splits and self.strikes("refuse_split")):
            super().grab(pile, row)

    def drop(self, hand, target):
        legal = CardMove(hand.source, target, hand.cards) in self.board.legal_moves()
        self.log["illegal_drop"] += target != hand.source and not legal
        hasty = self.pointer != self.last_pointer and self.strikes("needs_pause_before_drop")
        if self.strikes("lose_drop") or hasty:
            target = None
        others = [
            move.target
            for move in self.board.legal_moves()
            if (move.source, move.cards) == hand[:2] and move.target != target
        ]
        if others and self.strikes("land_elsewhere"):
            target = others[0]
        super().drop(hand, target)

    def play(self, move):
        self.log["move"] += 1
        super().play(move)

    def new_game(self):
        if not self.strikes("miss_new_game"):
            self.log["abandoned"] += not self.board.won
            super().new_game()


class FaultyDesktop(SimulatedDesktop):
    """Runs each of `events`, a condition and an action, once its condition first holds."""

    def __init__(self, table, stalls=0, stall_seconds=0.4, **options):
        super().__init__(table, **options)
        self.events, self.cover = [], None
        self.presses, self.presses_while_covered = 0, 0
        self._stalls, self._stall_seconds, self._stalled_until = stalls, stall_seconds, 0
        self._chance = random.Random(1)

    def when(self, condition, action):
        self.events.append((condition, action))

    def after_move(self, moves, action):
        self.when(lambda: self.table.log["move"] >= moves, action)

    def cover_for(self, seconds, box, grey=240):
        self.cover, until = (box, grey), self.now() + seconds
        self.when(lambda: self.now() > until, lambda: setattr(self, "cover", None))

    def stall(self, seconds):
        self._stalled_until = self.now() + seconds

    def step(self):
        if self.now() >= self._stalled_until:
            super().step()
            if self._chance.random() < self._stalls / self.fps:
                self.stall(self._stall_seconds)
        for event in [event for event in self.events if event[0]()]:
            self.events.remove(event)
            event[1]()

    def compose(self):
        picture = super().compose()
        if self.cover:
            box, grey = self.cover
            x, y, width, height = (round(side * self.window.height / 1080) for side in box)
            picture = picture.copy()
            picture[y : y + height, x : x + width] = grey
        return picture

    def press(self):
        self.presses += 1
        self.presses_while_covered += self.cover is not None
        super().press()


class Run:
    """One run of the player on a desktop, of which it is the listener."""

    def __init__(self, desktop, games=1, **order):
        self.desktop, self.order = desktop, Options(games, **order)
        self.tally, self.news, self.waits = Tally(), [], set()

    def play(self):
        play(self.order, self.desktop, self.desktop, self.desktop, self.tally, self)
        return self.tally

    def on_step(self, step, steps_left):
        pass

    def on_win(self):
        pass

    def on_wait(self, reason):
        self.waits.add(reason)

    def on_news(self, text):
        self.news.append(text)
