"""The solitaire as the bot sees it, and in words: moves, boards, and which moves keep the win."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat, zip_longest
from typing import TYPE_CHECKING, Any

from exabot.geometry import Image
from exabot.puzzles.frontend import Drawing, Frontend, Hint
from exabot.puzzles.solitaire.statistics import statistics
from exabot.terminal.console import count
from exabot.terminal.tables import NOTHING, RED, can_show_signs, marked
from exabot.vision.observation import Goal, Observation
from exabot_solver import CardMove, Solitaire
from exabot_solver.search.budget import Budget, OnProgress
from exabot_solver.solitaire.cards import DECK, SUIT_NAMES, SUIT_SIGNS, Card, Cards, is_red, mark_of
from exabot_solver.solitaire.rules import CELL, COLUMNS, pile_name
from exabot_solver.solitaire.solving import Advice, advise
from exabot_solver.solitaire.text import NO_CARD

if TYPE_CHECKING:
    from contextlib import AbstractContextManager
    from subprocess import Popen

    from exabot.play.game import Game, Practice


class SolitaireFrontend(Frontend):
    name, noun = Solitaire.puzzle, "solitaire table"
    statistics = staticmethod(statistics)
    hint_seconds = 20  # Each move is judged by a proof, and half a verdict is no use.
    statistics_flags = ("--deals", "--seed", "--method", "--timeout")

    def describe_move(self, board: Solitaire, move: CardMove) -> str:
        source, target, cards = move
        return f"move {describe_cards(cards)} from {pile_name(source)} to {pile_name(target)}"

    def name_move(self, board: Solitaire, move: CardMove, numbered: bool = True) -> str:
        """The deck has each card twice or more, so the piles are added where the words fit two."""
        words = _by_looks(board, move)
        alike = [other for other in board.legal_moves() if _by_looks(board, other) == words]
        # One empty column is as good as another.
        if len({(each.source, board.piles[each.target] and each.target) for each in alike}) > 1:
            return f"{words} ({pile_name(move.source)} to {pile_name(move.target)})"
        return words

    def printed(self, board: Solitaire) -> str:
        """The board under its column numbers. Those are a comment, so it still reads as one."""
        names = SUIT_SIGNS if can_show_signs() else {}
        columns = [
            [str(number), *(names.get(card, card) for card in column)]
            for number, column in enumerate(board.columns, 1)
        ]
        widths = [max(map(len, ("r10", *column))) for column in columns]
        numbers, *rows = (
            "  ".join(map(str.ljust, row, widths)).rstrip()
            for row in zip_longest(*columns, fillvalue=NO_CARD)
        )
        if board.cell is not None:
            rows.append(f"cell: {names.get(board.cell, board.cell)}")
        return "\n  ".join([f"# {numbers}", *rows])

    def styles(self, board: Solitaire, move: CardMove | None) -> Iterator[str]:
        def style(pile: int, row: int) -> str:
            cards = board.piles[pile]
            if row >= len(cards):
                return NOTHING
            colour = RED if cards[row] in DECK and is_red(cards[row]) else ""
            landed = (
                move is not None and pile == move.target and row >= len(cards) - len(move.cards)
            )
            return marked(colour, landed)

        # The comment sign, then the column numbers.
        yield from repeat(NOTHING, 1 + COLUMNS)
        for row in range(max(map(len, board.columns))):
            yield from (style(column, row) for column in range(COLUMNS))
        # The cell's label, then its card.
        yield from (NOTHING, style(CELL, 0))

    def move_json(self, move: CardMove) -> Any:
        return move.to_json()

    def hint(self, board: Solitaire, timeout: float, on_progress: OnProgress) -> Hint:
        advice = advise(board, Budget(timeout, on_progress=on_progress))
        fields = {
            "safe": [move.to_json() | {"length": length} for move, length in advice.safe.items()],
            "losing": [move.to_json() for move in advice.losing],
            "undecided": [move.to_json() for move in advice.undecided],
        }
        if not advice.solution.moves:
            return Hint(advice.solution, fields)
        return Hint(advice.solution, fields, other_moves(advice), advice.losing, advice.undecided)

    def read(self, image: Image) -> Observation[Any]:
        from exabot.puzzles.solitaire.reader import read_solitaire

        return read_solitaire(image)

    def drawing(self) -> Drawing:
        from exabot.puzzles.solitaire import drawing

        return drawing

    def live_game(self, goal: Goal) -> "Game":
        from exabot.puzzles.solitaire.live import SolitaireGame

        return SolitaireGame()

    def practice(self, seed: int | None) -> "Practice":
        from exabot.puzzles.solitaire.practice import practice

        return practice(seed)

    def open_trainer(self, seed: int | None, board: Any) -> "AbstractContextManager[Popen[bytes]]":
        from exabot.puzzles.solitaire.practice import practice_window

        return practice_window(seed, manual=True, board=board)


def describe_cards(cards: Cards) -> str:
    """Face cards go by their suit's name, whether the board shows its letter or its sign."""
    suit = SUIT_NAMES.get(cards[0])
    if suit is None:
        return " ".join(cards)
    return f"{len(cards)} {suit}" if len(cards) > 1 else f"a {suit.removesuffix('s')}"


def _by_looks(board: Solitaire, move: CardMove) -> str:
    """Such as `the red 9 onto the black 10`. The numbers that lie on the 9 go with it unsaid."""
    first, target = move.cards[0], board.piles[move.target]
    is_suit_run = first in SUIT_NAMES and len(move.cards) > 1
    cards = describe_cards(move.cards) if is_suit_run else _card_name(first)
    if target:
        return f"the {cards} onto the {_card_name(target[-1])}"
    return f"the {cards} into {'the cell' if move.target == CELL else 'an empty column'}"


def _card_name(card: Card) -> str:
    if card in SUIT_NAMES:
        return SUIT_NAMES[card].removesuffix("s")
    return f"{'red' if is_red(card) else 'black'} {mark_of(card)}"


def other_moves(advice: Advice) -> str:
    """The moves that lose are named, and the rest only counted."""
    others = len(advice.safe.keys() - {advice.solution.moves[0]})
    undecided = len(set(advice.undecided) - {advice.solution.moves[0]})
    if not advice.losing and not undecided:
        return "No move loses."
    if not others and not undecided:
        return "Every other move loses."
    lines = ["Moves that lose:", *_by_cards(advice.losing)] if advice.losing else []
    if others:
        lines.append(f"{count(others, 'other move')} would keep the win too.")
    if undecided:
        lines.append(f"{count(undecided, 'move')} could not be judged in time.")
    return "\n".join(lines)


def _by_cards(moves: Iterable[CardMove]) -> list[str]:
    """One line for all the places that the same cards can go."""
    targets = defaultdict(list)
    for move in moves:
        targets[move.source, move.cards].append(move.target)
    return [
        f"  {describe_cards(cards)} from {pile_name(source)} to {_any_of(piles)}"
        for (source, cards), piles in targets.items()
    ]


def _any_of(piles: list[int]) -> str:
    """Such as `column 2, 5 or the cell`."""
    first, *rest = sorted(piles)
    *others, last = pile_name(first), *(pile_name(CELL) if p == CELL else str(p + 1) for p in rest)
    return f"{', '.join(others)} or {last}" if others else last


FRONTEND = SolitaireFrontend()
