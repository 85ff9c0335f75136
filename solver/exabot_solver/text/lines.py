"""From bytes to lines, rows and words."""

import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from exabot_solver.errors import InputError, NotTextError, quoted

MOST_TEXT_BYTES = 1_000_000
"""For one board, or one line of a batch. The largest boards take a few thousand."""
LONGEST_LINE = 30_000
"""Without its comment. It holds the tallest stack, in the longest decimals."""
UNDECODED = "\N{REPLACEMENT CHARACTER}"
"""Stands for bytes in some legacy code page, which do no harm in a title or a comment."""
JSON_START = re.compile(r"""^[ \t\ufeff]*(\{\s*["'][^"'\n]*["']\s*:)""", re.MULTILINE)

_WORD = re.compile(r"""[^\s,;|"'\[\](){}]+""")
_DASHED = re.compile(r"(?<![\w.-])(\d{1,3}|[_x])((-| - )(\d{1,3}|[_x])){2,}(?![\w.-])")
_COLOUR_OR_DOS_END = re.compile(r"\x1b\[[\d;]*m|\x1a")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_LOOK_ALIKES = dict(zip("−–、،“”„‘’│┃║─━═", '--,,"""\'\'|||---', strict=True))
_RULER = re.compile(r"[\s,;]*|[\s|+:]*[-=*~`]{3}[-=*~`\s|+:]*|```\w*\s*")
BOX_EDGE = re.compile(r"\s*\+([-=]+\+)+\s*")
_ROW_BREAK = re.compile(r"/|[\])}][\s,;]*[\[({]")
_BOXED_WORDS = re.compile(r"(\s*\[ {0,3}[^\s,\[\]]{0,3} {0,3}\]){3,}\s*")
_LABEL = re.compile(r"\s*\w+( \w+)?\s*[:=]")
# Bounded, so that every match is a finite number that Python agrees to convert.
_INTEGER = re.compile(r"[-+]?\d{1,100}")
_NUMBER = re.compile(r"[-+]?(\d{1,100}(\.\d*)?|\.\d+)(e[-+]?\d{1,2})?")


class Line(NamedTuple):
    """A line without its comment, or one row of a line that holds several."""

    number: int
    text: str
    words: list[str]
    """In lower case."""
    source: str = ""
    """In a batch: as it was given, with its comment."""

    @classmethod
    def of(cls, number: int, text: str) -> Self:
        return cls(number, text, words_of(text))

    @property
    def lone_number(self) -> int | None:
        """The whole number that is all that the line holds."""
        return whole_number(self.words[0]) if len(self.words) == 1 else None

    @property
    def is_word(self) -> bool:
        return self.text.strip().isalpha()

    def fault(self, message: str) -> InputError:
        return InputError(f"line {self.number}: {message}")

    def word_fault(self, word: str, message: str) -> InputError:
        if UNDECODED in word:
            message = "cannot be decoded; save the text as UTF-8"
        elif (label := _LABEL.match(self.text)) and word in words_of(label[0]):
            message = "is a label, and no part of a board; leave it out"
        return self.fault(f"{quoted(word)} {message}")


def decode(text: str | bytes) -> str:
    if len(text) > MOST_TEXT_BYTES:
        raise InputError(f"the text is too long: a board takes at most {MOST_TEXT_BYTES:,} bytes")
    decoded = text if isinstance(text, str) else text.decode(json.detect_encoding(text), "replace")
    if "\0" in decoded:
        raise NotTextError("this is binary data, not text")
    return decoded


def stream_lines(file: io.BufferedReader) -> Iterator[str]:
    """Each line as it arrives. One that is too long is cut just above the limit."""
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace")
    try:
        while line := text.readline(MOST_TEXT_BYTES + 1):
            yield line
            while line and not line.endswith("\n"):
                line = text.readline(MOST_TEXT_BYTES)
    finally:
        # The file is the caller's to close.
        if not file.closed:
            text.detach()


def split_lines(text: str, first_number: int = 1) -> list[Line]:
    """The lines that hold anything but a comment or a ruler."""
    text = _BEYOND_ASCII.sub(lambda sign: _folded(sign[0]), unicodedata.normalize("NFC", text))
    bare = (line.partition("#")[0] for line in _COLOUR_OR_DOS_END.sub("", text).splitlines())
    lines = [
        Line.of(number, _DASHED.sub(lambda row: row[0].replace("-", ","), line))
        for number, line in enumerate(bare, first_number)
        if not _RULER.fullmatch(line)
    ]
    # With nothing to frame, `+-+` is a word.
    return [line for line in lines if not BOX_EDGE.fullmatch(line.text)] or lines


@lru_cache(maxsize=1024)
def _folded(sign: str) -> str:
    """What a sign beyond ASCII stands for. Not all of NFKC, which would read `3²` as 32."""
    name = unicodedata.name(sign, "")
    if unicodedata.category(sign) == "Cf" or name.startswith("VARIATION SELECTOR"):
        return ""
    if unicodedata.east_asian_width(sign) == "F":
        return unicodedata.normalize("NFKC", sign)
    return _LOOK_ALIKES.get(sign, "+" if name.startswith("BOX DRAWINGS") else sign)


def split_rows(lines: Sequence[Line]) -> list[Line]:
    """A row ends with its line, at a slash, or where one list closes and the next opens.

    In lines such as `[4] [0] [5]`, the brackets only draw the tiles.
    """
    if len(lines) > 1 and all(_BOXED_WORDS.fullmatch(line.text) for line in lines):
        return [Line.of(line.number, re.sub(r"\[ *\]", "_", line.text)) for line in lines]
    if lines and lines[0].text.strip() in ("[", "(") and all(len(ln.words) < 2 for ln in lines):
        # Lists that were printed with a line for each item.
        lines = [Line.of(lines[0].number, " ".join(line.text for line in lines))]
    rows = []
    for line in lines:
        parts = _ROW_BREAK.split(line.text)
        rows += [Line.of(line.number, part) for part in parts] if len(parts) > 1 else [line]
    return [row for row in rows if row.words]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def all_words(lines: Iterable[Line]) -> list[str]:
    return [word for line in lines for word in line.words]


@lru_cache(maxsize=2048)
def number(word: str) -> int | float | None:
    if _INTEGER.fullmatch(word):
        return int(word)
    return float(word) if _NUMBER.fullmatch(word) else None


def is_number(word: str) -> bool:
    return number(word) is not None


def whole_number(word: str) -> int | None:
    value = number(word)
    return int(value) if value is not None and value == int(value) else None


def is_permutation(words: Sequence[str], starts: Iterable[int] = (0, 1)) -> bool:
    """Whether the words are each number once, counted from one of the starts."""
    numbers = set(map(number, words))
    return any(numbers == set(range(start, start + len(words))) for start in starts)
