"""A line of a table as its fields, and what programs call those in a header."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from exabot_solver.errors import InputError, quoted
from exabot_solver.text.lines import COMMENT, ITEM_NUMBER

BOARD_HEADING = re.compile(
    r"((start|initial)[ _]?)?(board|stack|state|puzzle|deal|perm|permutation|position|scramble"
    r"|configuration|input|word|grid|(tile|card|pancake)(?=s))s?|start|initial"
)
GOAL_HEADING = re.compile(r"(goal|target|end|final)([ _]?(state|board|position))?")
ID_HEADING = re.compile(r"(.*[ _])?(id|name)|index|no\.?|nr\.?|number|instance|problem|case")
COLUMN_LABEL = re.compile(r"(\D*)(\d{1,4})(\D?)|([a-z])")
"""Such as `3`, `t3` or `c`."""

_DELIMITERS = "\t;|,"
_MAX_NESTING = 3
_GROUP = re.compile(r'"[^"]*"|[\[({][^\[\](){}]*[\])}]')
_NO_BRACKETS = re.compile(rf""""[^"]*"|{COMMENT.pattern}|[^\[\](){{}}"#]+|["#]""")
_TOKEN = re.compile(rf""""[^"]*"|'[^']*'|{COMMENT.pattern}|[^\[\](){{}}"'#,\n]+|.|\n""")
_COLUMNS = re.compile(r"\s*([1-9]\d{0,5})\s*(-\s*([1-9]\d{0,5})?)?\s*")


@lru_cache(maxsize=1)
def split_fields(source: str) -> tuple[Sequence[str], str]:
    """The fields and their delimiter. A list is one field, unless it is the whole line."""
    item = ITEM_NUMBER.match(source)
    text = masked = source[item.end() if item else 0 :].lstrip(" ").removeprefix("|")
    for _ in range(_MAX_NESTING):
        masked = _GROUP.sub(lambda group: "\0" * len(group[0]), masked)
    masked = COMMENT.sub("", masked).rstrip(" |")
    if not item and not masked.strip("\0") and re.match(r"[\[(][^\[(]", text):
        return split_fields(text[1 : len(masked) - 1])
    delimiter = next((sign for sign in _DELIMITERS if sign in masked), " ")
    pattern = r"\S+" if delimiter == " " else f"(?<![^{delimiter}])[^{delimiter}]*"
    fields = [_unquoted(text[slice(*each.span())].strip()) for each in re.finditer(pattern, masked)]
    return [item[0].strip("[].:) \t"), *fields] if item else fields, delimiter


def _unquoted(field: str) -> str:
    is_quoted = len(field) > 1 and field[0] == field[-1] in "\"'"
    return field[1:-1].replace('""', '"').strip() if is_quoted else field


def parse_columns(columns: str) -> slice:
    """The fields that `2`, `2-10` or `2-` stands for."""
    if given := _COLUMNS.fullmatch(str(columns)):
        first, dash, last = given.groups()
        if int(last or first) >= int(first):
            return slice(int(first) - 1, None if dash and not last else int(last or first))
    raise InputError(f"the columns are written 2, 2-10 or 2-, from 1 up; not {quoted(columns)}")


def tokens_of(text: str) -> Iterator[re.Match[str]]:
    """Each bracket, comma, line break, quoted text and comment, and the runs between them."""
    return _TOKEN.finditer(text)


def depth_of(text: str) -> int:
    """How many more brackets it opens than it closes."""
    bare = _NO_BRACKETS.sub("", text)
    return 2 * sum(map(bare.count, "[({")) - len(bare) if bare else 0


def counts_up(words: Sequence[str]) -> bool:
    """Whether they are labels in order from the start: `0 1 2`, `t1 t2 t3` or `a b c`."""
    if len(words) < 2 or not (first := _label(words[0])) or first[1] > 1:
        return False
    style, start = first
    return all(_label(word) == (style, n) for n, word in enumerate(words, start))


def labelled_span(names: Sequence[str]) -> slice | None:
    """Where the only labels of one style that count up stand, as in `id,t1,t2,t3,n`."""
    styles = [label and label[0] for label in map(_label, names)]
    ends = {style: end for end, style in enumerate(styles, 1) if style}
    spans = [slice(styles.index(style), end) for style, end in ends.items()]
    found = [span for span in spans if counts_up(names[span])]
    return found[0] if len(found) == 1 else None


def _label(word: str) -> tuple[str, int] | None:
    """The style of a label, and its number."""
    if not (label := COLUMN_LABEL.fullmatch(word)):
        return None
    prefix, digits, suffix, letter = label.groups()
    return ("letter", ord(letter) - ord("a") + 1) if letter else (f"{prefix}#{suffix}", int(digits))
