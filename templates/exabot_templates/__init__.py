"""The pictures that the readers match against, the cards' font, and the page of a plan."""

from pathlib import Path

_FOLDER = Path(__file__).parent

CARD_FONT = _FOLDER / "fonts" / "ArchivoBlack.woff"
COUNTER_DIGITS = _FOLDER / "counter.png"
"""The win counter's digits from 0 to 9, side by side in square cells."""
PLAN_PAGE = _FOLDER / "plan.html"
MARK_ZOOM = 8
"""A card mark or a counter's digit has this many pixels to each pixel of the game at 1920x1080."""


def card_mark(name: str) -> Path:
    """The corner mark `6` to `10`, `s`, `h`, `d` or `c`, as a grey PNG in which 255 is ink.

    The picture's corner is the card's corner.
    """
    return _FOLDER / "cards" / f"{name}.png"
