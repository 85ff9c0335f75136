"""All that the solitaire table shows at one moment."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from exabot.drawing.animation import partway
from exabot.drawing.canvas import Shape
from exabot.geometry import Box, Point
from exabot.puzzles.solitaire import layout
from exabot_solver.solitaire.cards import Cards
from exabot_solver.solitaire.rules import CardMove, Piles, Solitaire


class Loose(NamedTuple):
    """Cards in the air, and the corner of the most covered one."""

    cards: Cards
    corner: Point

    def towards(self, goal: Point, progress: float) -> "Loose":
        return Loose(self.cards, partway(self.corner, goal, progress))


@dataclass(frozen=True)
class Scene:
    piles: Piles
    """The cards at rest: nine columns, then the cell."""
    loose: tuple[Loose, ...] = ()
    wins: int = 0
    banner: float = 0.0
    """How far the win banner has come in, from 0 to 1."""
    instructions: bool = False
    lit_button: Box | None = None
    for_person: bool = False
    """Whether the keys and the column numbers are shown."""
    captions: tuple[str, ...] = ()
    marks: tuple[Shape, ...] = ()

    @classmethod
    def settled(cls, board: Solitaire) -> Self:
        """The board at rest; a won one lies under the banner."""
        return cls(board.piles, wins=int(board.won), banner=float(board.won))


def place(pile: int, row: int) -> Point:
    return layout.card_box(pile, row).corner


def lifted(piles: Piles, source: int, cards: Cards) -> Piles:
    """The piles that stay when the cards are lifted from the source."""
    return (*piles[:source], piles[source][: -len(cards)], *piles[source + 1 :])


def carrying(board: Solitaire, move: CardMove, progress: float) -> Scene:
    """The board partway through a move."""
    piles = lifted(board.piles, move.source, move.cards)
    start, goal = (place(pile, len(piles[pile])) for pile in (move.source, move.target))
    return Scene(piles, (Loose(move.cards, start).towards(goal, progress),))
