"""The practice table for a person, in memory, on a deal with a first move of each verdict."""

from concurrent.futures import Executor, Future
from itertools import islice

from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.practice.trainer import Trainer
from exabot_solver import CardMove
from exabot_solver.solitaire.rules import CELL, shuffled_deals

DEAL, NEXT_DEAL = islice(shuffled_deals(seed=1), 2)
BEST = CardMove(7, 2, ("s",))
LONGER = CardMove(8, CELL, ("c",))
LOSING = CardMove(6, CELL, ("r7",))


class Searches(Executor):
    """Each search is done at once, unless `stalled`."""

    stalled = False

    def submit(self, search, *arguments):
        future = Future()
        if not self.stalled:
            future.set_result(search(*arguments))
        return future


def trainer(board=DEAL, searches=None):
    return Trainer(iter([board, NEXT_DEAL]), searches or Searches())


def drag(table, start, end):
    table.sample(table.now + 1, start, True)
    table.sample(table.now + 1, end, False)


def click(table, button):
    drag(table, button.centre, button.centre)


def play(table, *moves):
    for source, target, cards in moves:
        piles = table.board.piles
        start = layout.grip(source, len(piles[source]) - len(cards))
        drag(table, start, layout.grip(target, max(0, len(piles[target]) - 1)))


def shown(table):
    return table.scene(table.now + 1)
