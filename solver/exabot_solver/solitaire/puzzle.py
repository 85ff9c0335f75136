"""The solitaire, as the rest of the solver sees it."""

from collections.abc import Mapping
from typing import Any

from exabot_solver.errors import InputError
from exabot_solver.puzzle import Method, Puzzle
from exabot_solver.solitaire.cards import Card
from exabot_solver.solitaire.rules import Solitaire
from exabot_solver.solitaire.spellings import CARD_SPELLINGS
from exabot_solver.solitaire.text import (
    belongs_to_solitaire,
    holds_whole_deck,
    names_cards,
    read_solitaire,
)
from exabot_solver.text.lines import Text, quoted
from exabot_solver.text.records import each


class SolitairePuzzle(Puzzle):
    name, board_type, json_key = Solitaire.puzzle, Solitaire, "columns"

    def methods(self) -> Mapping[str, Method]:
        from exabot_solver.solitaire.solving import METHODS

        return METHODS

    def read_text(self, text: Text) -> Solitaire:
        return read_solitaire(text)

    def read_json(self, record: Mapping[str, Any]) -> Solitaire:
        cell = None if record.get("cell") is None else _card(record["cell"])
        return Solitaire(each(record["columns"], lambda column: each(column, _card)), cell)

    def belongs(self, token: str) -> bool:
        return belongs_to_solitaire(token)

    def recognises(self, text: Text) -> bool:
        return names_cards(text)

    def resembles(self, text: Text) -> bool:
        return holds_whole_deck(text.lines[-1])


def _card(value: object) -> Card:
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not a card")
    name = value.strip().lower()
    return CARD_SPELLINGS.get(name, name)
