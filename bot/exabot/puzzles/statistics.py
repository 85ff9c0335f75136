"""What `stats` asks of a puzzle, and the form of its answer."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from exabot.terminal.invocation import command
from exabot_solver import InputError

_LONGEST_BAR = 40


@dataclass(frozen=True)
class StatisticsOptions:
    size: str | None = None
    deals: int = 1000
    seed: int | None = None
    method: str | None = None
    timeout: float | None = None
    listing: bool = False
    jobs: int | None = None

    def accept_only(self, *flags: str) -> None:
        """Refuse the options that are another puzzle's, which would be ignored in silence."""
        given = {"--method": self.method, "--timeout": self.timeout, "--list": self.listing or None}
        for flag, value in given.items():
            if value is not None and flag not in flags:
                raise InputError(f"{flag} does not apply to the statistics of this puzzle")

    def size_error(self, what: str, example: str) -> InputError:
        given = "" if self.size is None else f", not {self.size!r}"
        return InputError(f"say {what}, as in '{command(f'stats {example}')}'{given}")

    def whole_size(self, what: str, example: str) -> int:
        try:
            return int(self.size or "")
        except ValueError:
            raise self.size_error(what, example) from None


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
