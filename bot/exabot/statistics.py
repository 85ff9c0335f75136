"""What `stats` asks of a puzzle, and the form of its answer."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

_LONGEST_BAR = 40


@dataclass(frozen=True)
class StatisticsOptions:
    size: int | None = None
    deals: int = 1000
    seed: int | None = None


class Statistics(NamedTuple):
    fields: dict[str, Any]
    text: str


def histogram(measure: str, things: str, counts: Mapping[int, int]) -> str:
    most = max(counts.values())
    rows = [
        f"{value:5} {how_many:8}  {'#' * math.ceil(_LONGEST_BAR * how_many / most)}"
        for value, how_many in counts.items()
    ]
    return "\n".join([f"{measure:>5} {things:>8}", *rows])
