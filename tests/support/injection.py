"""Two moves with a fault injected at chosen mouse events, and every choice of one fault or two.

This follows "How SQLite Is Tested": fail the first event, then the second, and so on until a run
ends without reaching the fault. The real player, reader and practice table take part. Only the pace
is fixed, and pictures and their readings are cached, so that a run takes a few milliseconds.
"""

import math
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from exabot.errors import StuckError
from exabot.play import player, tracker, waiting
from exabot.play.devices import Frame
from exabot.play.game import rest_from, steps_of
from exabot.play.pace import FRAME, Gaps
from exabot.puzzles.solitaire.live import moving, reading, view
from exabot.puzzles.solitaire.live.habits import JUMPS_TO_TRUST, Habits
from exabot.puzzles.solitaire.practice import simulation
from exabot_solver import CardMove
from tests.support import habits
from tests.support.faulty_game import FaultyDesktop, Run
from tests.support.faulty_table import FaultyTable
from tests.support.solitaires import deal, piled

LATEST_SECONDS = 0.6
"""A late event comes with the next one, or after this long."""
QUICK = Gaps(hover=0, hold=FRAME, carry=0, rest=0, again=0)
KNOWN = {"jumps_in_a_row": JUMPS_TO_TRUST, "takes_quick_moves": True}


class Setting(NamedTuple):
    """How the game behaves, what the player has learned of that, and its pauses."""

    game: dict
    learned: dict
    gaps: Gaps = QUICK


GESTURES = {
    "drag": Setting({}, KNOWN),
    "drag with pauses": Setting(
        {"stale_press": True, "drop_stale": True}, KNOWN, QUICK._replace(hover=FRAME, carry=FRAME)
    ),
    "long drag": Setting(
        {"click_seconds": 0.03, "click_distance": 5}, KNOWN | {"shortest_drag_seconds": 0.045}
    ),
    "tug": Setting({"threshold": 10, "threshold_rebase": True}, KNOWN | {"has_gripped_late": True}),
    "two clicks": Setting({"click_seconds": 0.2}, KNOWN | {"shortest_drag_seconds": 0.3}),
    "watched drag": Setting({"top_speed": 9000, "drop_drawn": True}, {}),
}
RED, BLACK = "r10 b9 r8 b7 r6", "b10 r9 b8 r7 b6"
BOARDS = {
    # Each spade fits on every other, and on the empty column that the first move crosses.
    "faces": (
        piled(f"{RED} s | | {BLACK} s | {RED} s | {BLACK} s | | locked | locked | locked |"),
        [CardMove(0, 2, ("s",)), CardMove(3, 5, ("s",))],
    ),
    # The first move's target would also take the second move's card, or the one uncovered.
    "numbers": (
        piled(
            "r6 r6 b10 b7 r8 | b6 b6 r7 r7 b9 | r9 r9 b8 b8 r8 | | r10 b10 b7 r10 b9 |"
            "locked | locked | locked | locked |"
        ),
        [CardMove(0, 1, ("r8",)), CardMove(2, 3, ("r8",))],
    ),
    # The last move of a game, NEW GAME, and the first move of the next.
    "new game": (
        piled(f"{RED} s | s s s | {BLACK} | {RED} | {BLACK} | | locked | locked | locked |"),
        [CardMove(0, 1, ("s",))],
    ),
}
NEXT_DEAL = deal(2)
NEXT_MOVES = NEXT_DEAL.legal_moves()[:1]


class Sent(NamedTuple):
    name: str
    time: float


class Fault(NamedTuple):
    event: int
    kind: str
    seconds: float = 0


def faults_at(index, events, freezes):
    """A "lost" event is never seen, and a "refused" one is seen and has no effect."""
    # A move that is lost is only late, since the next event says where the pointer is.
    if events[index].name != "move":
        yield from (Fault(index, kind) for kind in ("lost", "refused"))
    # Of events that are sent at one instant, the last stands for all.
    if events[index].time not in (later.time for later in events[index + 1 :]):
        yield Fault(index, "late")
        for seconds in freezes:
            yield from (Fault(index, kind, seconds) for kind in ("frozen picture", "frozen game"))


class FixedPace:
    lag = 3 * FRAME

    def __init__(self, gaps):
        self.gaps, self.failures_in_a_row = gaps, 0

    def chance_enough(self, gap):
        return 1

    def landed(self, gaps, lag):
        self.failures_in_a_row = 0

    def failed(self, gaps):
        self.failures_in_a_row += 1


class InjectingDesktop(FaultyDesktop):
    """Counts the mouse events from the first hover on, and gives the game its own view of them."""

    def __init__(self, table, faults):
        super().__init__(table, size=(960, 540))
        self.faults, self.sent = faults, []
        self._seen = self._mouse = self.pointer, False
        self._late_until = self._frozen_until = self._refuses_until = -math.inf
        self._frozen = None
        table.faults = dict.fromkeys(("swallow_click", "lose_drop"), self._refuses)

    def move(self, point):
        super().move(point)
        self._deliver("move")

    def press(self):
        self.down = True
        self._deliver("press")

    def release(self):
        if self.down:
            self.down = False
            self._deliver("release")

    def step(self):
        if self.now() >= self._late_until:
            self._seen = self._mouse
        if self.now() >= self._stalled_until:
            assert self.now() < 60, "the run does not end"
            was_down = self.table._down
            self.table.sample(self.now(), self._view.inverse.point(self._seen[0]), self._seen[1])
            self._scenes.append(self.table.scene(self.now()))
            if was_down != self.table._down:
                self._refuses_until = -math.inf

    def grab(self, region):
        scene = self._frozen if self.now() < self._frozen_until else self._scenes[0]
        self.sleep(FRAME / 2)
        return _frame(scene, self.screen, region)

    def _refuses(self, _):
        return self.now() < self._refuses_until

    def _deliver(self, name):
        # The first event parks the pointer.
        faults = {f.kind: f.seconds for f in self.faults if f.event == len(self.sent) - 1}
        self.sent.append(Sent(name, self.now()))
        self._seen, self._late_until = self._mouse, -math.inf
        is_down = self._mouse[1] if name == "move" or "lost" in faults else self.down
        self._mouse = self.pointer, is_down
        if "late" in faults:
            self._late_until = self.now() + LATEST_SECONDS
        if "refused" in faults:
            self._refuses_until = math.inf
        if "frozen game" in faults:
            self.stall(faults["frozen game"])
        if "frozen picture" in faults:
            self._frozen = self._frozen if self.now() < self._frozen_until else self._scenes[0]
            self._frozen_until = self.now() + faults["frozen picture"]


class _PlayedError(Exception):
    pass


def play(gesture, board, faults):
    """The events up to the last move's press, and what harm was done, if any."""
    setting, (start, _) = GESTURES[gesture], BOARDS[board]
    table = FaultyTable([start, NEXT_DEAL], habits.Habits(lag=2, **setting.game))
    table._deal_seconds = 3 * FRAME
    desktop = InjectingDesktop(table, faults)
    run, script = Run(desktop, games=2), _script(board)

    def plan(snapshot, _):
        if snapshot.board == script[-1].after:
            raise _PlayedError
        if not (rest := rest_from(snapshot.board, script)) and not snapshot.board.won:
            raise _PlayedError
        return [
            step for step in rest if (step.before == NEXT_DEAL) == (snapshot.board == NEXT_DEAL)
        ]

    def on_step(step, _):
        if step == script[-1]:
            counted.append(len(desktop.sent) + 2)

    counted, run.on_step = [], on_step
    run.game.plan, run.game._cards.habits = plan, Habits(**setting.learned)
    harm = []
    with patch.object(player, "Pace", lambda _: FixedPace(setting.gaps)), suppress(_PlayedError):
        try:
            run.play()
        except StuckError as stuck:
            harm.append(str(stuck))
    # Whatever the game has yet to see must be harmless too.
    desktop.sleep(max(0, desktop._stalled_until - desktop.now()) + FRAME)
    if table.played != [step.move for step in script]:
        harm.append(f"played {', '.join(map(str, table.played))}")
    harm += [name for name in ("harmful_click", "abandoned") if table.log[name]]
    return desktop.sent[1 : min(counted, default=None)], harm


def injections(gesture, board, freezes, most_faults, earlier=()):
    """Each list of up to so many faults that all strike, with the harm that it does."""
    sent, harm = play(gesture, board, earlier)
    yield earlier, harm
    if len(earlier) == most_faults or harm:
        return
    for index in range(earlier[-1].event if earlier else 0, len(sent)):
        for fault in faults_at(index, sent, freezes):
            if not earlier or fault[:2] > earlier[-1][:2]:
                yield from injections(gesture, board, freezes, most_faults, (*earlier, fault))


@cache
def _script(board):
    start, moves = BOARDS[board]
    steps = steps_of(start, moves)
    return steps + steps_of(NEXT_DEAL, NEXT_MOVES) if steps[-1].after.won else steps


@cache
def _frame(scene, screen, region):
    seen = region.widened.overlap(screen)
    return Frame(simulation._draw_desktop(scene, screen, screen)[seen.slices].copy(), seen)


def _once_for_each_picture(function, key):
    results = {}

    def cached(*arguments, **options):
        if (name := key(*arguments, **options)) not in results:
            try:
                results[name] = function(*arguments, **options), None
            except Exception as error:
                results[name] = None, error
        result, error = results[name]
        if error:
            raise error.with_traceback(None)
        return result

    return cached


@contextmanager
def cached_vision():
    """Every frame lives in a cache, so its identity stands for its pixels."""

    def of_table(table, *rest):
        return id(table.frame), *rest

    keys = [
        (reading, "locate_table", id),
        (reading, "is_in_place", lambda image, transform: (id(image), transform)),
        (moving, "is_in_place", lambda image, transform: (id(image), transform)),
        (reading, "_observe", lambda image, transform, memory: (id(image), transform)),
        (moving, "check_card", of_table),
        (moving, "check_target", of_table),
        (moving, "check_new_game", of_table),
        (view.TableView, "tone", lambda table, box, step=1: (id(table.frame), box, step)),
        (view.Patch, "_ink", lambda patch, frame: (id(frame), patch._box)),
        (tracker, "_alike", lambda one, other: (id(one), id(other))),
    ]
    with ExitStack() as patches:
        patches.enter_context(patch.object(waiting, "AT_REST", 0))
        patches.callback(_frame.cache_clear)
        for owner, name, key in keys:
            cached = _once_for_each_picture(getattr(owner, name), key)
            patches.enter_context(patch.object(owner, name, cached))
        yield
