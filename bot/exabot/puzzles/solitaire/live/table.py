"""The table in one frame: its cards as they show, and its places on the desktop."""

from dataclasses import dataclass
from typing import NamedTuple

from exabot.geometry import Point, Transform
from exabot.play.devices import Frame
from exabot.play.game import Snapshot
from exabot.puzzles.solitaire.reader.marks import Place
from exabot.vision.observation import Observation, WinBanner
from exabot_solver.solitaire.cards import Card
from exabot_solver.solitaire.rules import Piles, Solitaire, settle


@dataclass(frozen=True, kw_only=True)
class TableObservation(Observation[Solitaire | WinBanner]):
    transform: Transform
    """From the layout to the picture."""
    piles: Piles
    """As they show: four of a suit lie face up until the game locks them. None under the banner."""


class Table(NamedTuple):
    frame: Frame
    transform: Transform
    piles: Piles

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Table":
        observation = snapshot.observation
        assert isinstance(observation, TableObservation)
        return cls(snapshot.frame, observation.transform, observation.piles)

    @property
    def face_up_stacks(self) -> list[int]:
        """The columns that the rules call locked, but that the game has not turned over."""
        return [pile for pile, cards in enumerate(self.piles) if settle(cards) != cards]

    def card(self, place: Place) -> Card:
        return self.piles[place.pile][place.row]

    def next_place(self, pile: int) -> Place:
        """Where a card dropped on the pile would lie."""
        return Place(pile, len(self.piles[pile]))

    def on_desktop(self, point: Point) -> Point:
        return self.frame.to_desktop.point(self.transform.point(point))
