"""From text to lines of tokens, and the title that may stand above them."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, Self

from exabot_solver.errors import InputError
from exabot_solver.text.decoding import UNDECODED

_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}
_LOOK_ALIKES = str.maketrans("−–、،“”„‘’", '--,,"""\'\'')
# Byte-order and direction marks, joiners, emoji selectors, and the end-of-file mark of DOS.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\x1a"))
_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+") | str.maketrans("│┃║─━═", "|||---")
_TIDY = _FULL_WIDTH | _LOOK_ALIKES | _INVISIBLE | _BOX_DRAWING

_OPENING, _CLOSING = "[({", "])}"
_BRACKET = re.compile(r"[\[({\])}]")
_TOKEN = re.compile(r"""[^\s,;|"'\[\](){}]+""")
_RULER = re.compile(r"[\s|+:]*[-=*~`]{3}[-=*~`\s|+:]*|```\w\s*")
_BOX_EDGE = re.compile(r"\s*\+([-=]+\+)+\s*")
_ROW_BREAK = re.compile(r"/|[\])}][\s,;]*[\[({]")
_BOXED_ITEMS = re.compile(r"(\s*\[ {0,3}[^\s,\[\]]{0,3} {0,3}\]){3,}\s*")
_WORDING = re.compile(rf"[a-z]{{2}}|[^\W\d\x00-\x7f]|\d[x×]\d|{UNDECODED}")
_WORD = re.compile(r"[a-z]{3,}")
_LABEL = re.compile(r"\s*\w+( \w+)?\s*[:=](?=\s)")
_LONGEST_QUOTE = 30
_MOST_TITLE_LINES = 10
_FEW_WORDS = 3
"""Fewer than a column of cards."""

Warn = Callable[[str], None]


class Line(NamedTuple):
    """A line without its comment, or one row of a line that holds several."""

    number: int
    text: str

    @property
    def tokens(self) -> list[str]:
        return list(_tokens(self.text))

    def fault(self, message: str) -> InputError:
        return InputError(f"line {self.number}: {message}")

    def token_fault(self, token: str, message: str) -> InputError:
        if UNDECODED in token:
            message = "cannot be decoded; save the text as UTF-8"
        elif (label := _LABEL.match(self.text)) and token in _tokens(label[0]):
            message = "is a label, and no part of a board; leave it out"
        return self.fault(f"{quoted(token)} {message}")


@dataclass(frozen=True)
class Text:
    """The lines of one board, as a puzzle is handed them."""

    title: Sequence[Line]
    lines: Sequence[Line]
    puzzle_given: bool = False
    """Whether the user has said which puzzle it is."""
    warnings: list[str] = field(default_factory=list)
    """Where a reader notes what else the text could have meant."""

    @classmethod
    def of(
        cls, lines: Sequence[Line], belongs: Callable[[str], bool], *, puzzle_given: bool = False
    ) -> Self:
        start = count_title_lines(lines, belongs)
        return cls(lines[:start], lines[start:], puzzle_given)


@lru_cache(maxsize=64)
def _tokens(text: str) -> list[str]:
    """Kept, since each form looks at the same few lines."""
    return _TOKEN.findall(text.lower())


def quoted(value: object) -> str:
    """Users' text as it may appear in a message: short, with control codes spelt out."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def split_lines(text: str, first_number: int) -> list[Line]:
    """The lines that hold anything."""
    tidy = unicodedata.normalize("NFC", text).translate(_TIDY)
    bare = (line.partition("#")[0] for line in tidy.splitlines())
    lines = [
        Line(number, line)
        for number, line in enumerate(bare, first_number)
        if line.strip(",; \t") and not line.isspace() and not _RULER.fullmatch(line)
    ]
    # With nothing to frame, `+-+` is a word.
    return [line for line in lines if not _BOX_EDGE.fullmatch(line.text)] or lines


def split_rows(lines: Sequence[Line]) -> list[Line]:
    """A row ends with its line, at a slash, or where one list closes and the next opens.

    In lines such as `[4] [0] [5]`, the brackets only draw the tiles.
    """
    text = "".join(line.text for line in lines)
    if sum(map(text.count, _OPENING)) != sum(map(text.count, _CLOSING)):
        last = next(line for line in reversed(lines) if _BRACKET.search(line.text))
        raise last.fault("the brackets do not pair up; is the text cut off?")
    if len(lines) > 1 and all(_BOXED_ITEMS.fullmatch(line.text) for line in lines):
        return list(lines)
    rows = (
        Line(line.number, row) for line in _joined(lines) for row in _ROW_BREAK.split(line.text)
    )
    if filled := [row for row in rows if _TOKEN.search(row.text)]:
        return filled
    raise lines[0].fault("there is no board, only punctuation")


def _joined(lines: Sequence[Line]) -> Iterator[Line]:
    """Put each list back on one line, where it was printed with a line for each item."""
    opening = None
    items: list[Line] = []
    for line in lines:
        if opening and len(line.tokens) == 1 and not _BRACKET.search(line.text):
            items.append(line)
            continue
        if opening and items and line.text.lstrip()[0] in _CLOSING:
            items = [Line(opening.number, " ".join(item.text for item in items))]
        yield from [*items, line]
        opening, items = line if line.text.rstrip()[-1] in _OPENING else None, []
    yield from items


def count_title_lines(lines: Sequence[Line], belongs: Callable[[str], bool]) -> int:
    """A title has words in it, and at most half of it could belong to the board.

    Anything else is a row, so that a mistyped first row is reported and never dropped.
    """
    return _count_first(lines, lambda line: _is_title(line, belongs))


def most_title_lines(lines: Sequence[Line], belongs: Callable[[str], bool]) -> int:
    """The title if words that spell tiles or cards, as `face` and `As` do, are just words."""

    def is_sign(token: str) -> bool:
        return belongs(token) and not any(map(str.isalpha, token))

    def may_be_title(line: Line) -> bool:
        is_prose = all(map(_WORD.fullmatch, line.tokens))
        is_row = not is_prose and len(line.tokens) > _FEW_WORDS and all(map(belongs, line.tokens))
        return not is_row and _is_title(line, is_sign)

    return _count_first(lines, may_be_title)


def _count_first(lines: Sequence[Line], is_title: Callable[[Line], bool]) -> int:
    return len(list(takewhile(is_title, lines[:-1][:_MOST_TITLE_LINES])))


def _is_title(line: Line, belongs: Callable[[str], bool]) -> bool:
    tokens = [token for token in line.tokens if token != "/"]
    foreign = [token for token in tokens if not all(map(belongs, token.split("/")))]
    foreign += [token for token in tokens if re.fullmatch(r"\d+/\d+/\d+", token)]
    return 2 * len(foreign) >= len(tokens) and any(map(_WORDING.search, foreign))
