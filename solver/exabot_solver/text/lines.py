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
MAX_LINE_CHARACTERS = 30_000
"""Without its comment. It holds the tallest stack, in the longest decimals."""
UNDECODED = "\N{REPLACEMENT CHARACTER}"
"""Stands for bytes in some legacy code page, which do no harm in a title or a comment."""
JSON_START = re.compile(r"""^[ \t\ufeff]*(\{\s*["'][^"'\n]*["']\s*:)""", re.MULTILINE)
SPREADSHEET_ERROR = re.compile(
    r"""#(?:N/A|N[VD]|DIV/0!|[A-ZА-Я]{3,}[!?]|#{2,}(?=[,;\t]\d))(?=[\s,;"|]*(?:$|[\d#]))"""
)
COMMENT = re.compile(rf"(?!{SPREADSHEET_ERROR.pattern}|(?<=[a-z] )#\d+[:,;\t])(?<!#)#.*")
"""A `#` starts one, but not in `#N/A` or in `Case #1:`."""
ITEM_NUMBER = re.compile(r"\s*(\d+[:)]\s|\d+\.\s(?!.*\d\.(\s|$))|\[\d+\]\s(?!\s*\[))(?=\s*\S)")
"""The number in front of an item of a list: `1.`, `1)`, `1:` or R's `[1]`."""

_WRAPPED_LINE_CHARACTERS = 60
"""NumPy goes on to the next line only when a list has grown longer than this."""
_SCALAR = re.compile(r"\b(?:np|numpy)\.\w+\(([^\s()\[\]]*)\)")
_CONSTRUCTOR = re.compile(
    r"\b(\w+\.)?(array|matrix|tensor|c)(?=\()|,? *\b(dtype=[^\s,)]+|shape=\([^)]*\))"
)
_SPACES = re.compile(r"[^\S\t]+")
_WORD = re.compile(r"""[^\s,;|"'\[\](){}]+""")
_DASHED = re.compile(r"(?<![\w.-])(\d{1,3}|[_x])((-| - )(\d{1,3}|[_x])){2,}(?![\w.-])")
_COLOUR_OR_DOS_END = re.compile(r"\x1b\[[\d;]*m|\x1a")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_LOOK_ALIKES = dict(zip("−–—、،“”„‘’│┃║─━═", '---,,"""\'\'|||---', strict=True))
_RULER = re.compile(r"[\s,;]*|sep=.|[\s|+:]*[-=*~`]{3}[-=*~`\s|+:]*|```\w*\s*")
_BOX_EDGE = re.compile(r"\s*\+([-=]+\+)+\s*")
_ROW_BREAK = re.compile(r"/(?<!\b[nN]/)|[\])}][\s,;]*[\[({]")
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

    @classmethod
    def of(cls, number: int, text: str) -> Self:
        return cls(number, text, words_of(text))

    @property
    def lone_number(self) -> int | None:
        """The whole number that is all that the line holds."""
        return whole_number(self.words[0]) if len(self.words) == 1 else None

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
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda sign: _folded(sign[0]), unicodedata.normalize("NFC", text))
    text = _COLOUR_OR_DOS_END.sub("", text)
    if "(" in text or "dtype" in text:
        text = _CONSTRUCTOR.sub(lambda name: " " * len(name[0]), _SCALAR.sub(r"\1", text))
    bare = (COMMENT.sub("", line) if "#" in line else line for line in text.splitlines())
    lines = [
        Line.of(number, _DASHED.sub(_with_commas, line) if "-" in line else line)
        for number, line in enumerate(bare, first_number)
        if not _RULER.fullmatch(line)
    ]
    # With nothing to frame, `+-+` is a word.
    return _join_lists([line for line in lines if not _BOX_EDGE.fullmatch(line.text)] or lines)


def _with_commas(dashed: re.Match[str]) -> str:
    return dashed[0].replace("-", ",")


def _join_lists(lines: Sequence[Line]) -> list[Line]:
    """Join each flat list that was printed with an item a line, or wrapped for its length."""
    joined = list(lines[:1])
    for line in lines[1:]:
        above = joined[-1]
        goes_on = len(line.words) < 2 or len(above.text) > _WRAPPED_LINE_CHARACTERS
        is_open = goes_on and len(above.text) <= MAX_LINE_CHARACTERS and _is_open(above.text)
        if is_open and not {*"[("} & {*line.text}:
            joined[-1] = Line(above.number, f"{above.text} {line.text}", above.words + line.words)
        else:
            joined.append(line)
    return joined


def _is_open(text: str) -> bool:
    """Whether the last bracket in it opens a list."""
    return max(map(text.rfind, "[(")) > max(map(text.rfind, "])"))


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
    rows = []
    for line in lines:
        parts = _ROW_BREAK.split(line.text)
        rows += [Line.of(line.number, part) for part in parts] if len(parts) > 1 else [line]
    return [row for row in rows if row.words]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def separators_of(text: str) -> list[str]:
    """What stands before, between and after the words, but for spaces."""
    return _SPACES.sub("", _WORD.sub("\0", text)).split("\0")


def is_set_apart(separators: Sequence[str]) -> bool:
    """Whether the first differs from all the others, as after the index in `0, 3 1 2`."""
    return len({*separators[1:]}) == 1 < len({*separators})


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
