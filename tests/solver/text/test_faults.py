"""What is wrong or ambiguous is refused, with the line, the token and the cause."""

import re

import pytest

from exabot_solver import InputError, parse_board
from exabot_solver.text.lines import MOST_TEXT_BYTES
from tests.support.boards import DEAL, IN_PROGRESS

NINE_LISTS = str([DEAL.split()[:11], *([card] for card in DEAL.split()[11:18]), DEAL.split()[18:]])

FAULTS = {
    "empty": ("# nothing\n\n", "empty"),
    "punctuation": ("[ ]", "no board"),
    "binary": (b"GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff", "not text"),
    "too long": (b"1 " * MOST_TEXT_BYTES, "at most 1,000,000 bytes"),
    "long line": ("1" + " " * 50_000 + "2", "line 1", "30,000"),
    "too many tokens": ("1\n" * 10_001, "10,000"),
    "prose": ("Dear reader,\n" * 20 + "42", "line 11", "'dear'"),
    "code page": ("3 é 2".encode("cp1252"), "line 1", "UTF-8"),
    "cut-off list": ("[3, 1, 2", "line 1", "brackets"),
    "no such card": (DEAL.replace("r7", "r11", 1), "line 2", "'r11'", "missing: r7"),
    "wrong card": (DEAL.replace("r7", "r8", 1), "missing: r7", "too many: r8", "line 2"),
    "short deal": (DEAL[:-1], "missing: c"),
    "first card mistyped": ("oops\n" + DEAL[3:], "missing: r10", "line 1, 'oops'", "title"),
    "two deals": (f"{DEAL}\n{DEAL}", "2 boards", "each on its own"),
    "nine uneven lists": (NINE_LISTS, "rows or columns"),
    "dot left out": (IN_PROGRESS.replace("h   .", "h", 1), "line 3", "9 places, not 8"),
    "floating card": (IN_PROGRESS.replace("h   .   r7", ".   h   r7"), "line 5", "gap", "column 1"),
    "card on locked": (IN_PROGRESS.replace("b7  r9  .", ".  r9  b7"), "line 2", "locked"),
    "full cell": (IN_PROGRESS + " r7", "line 6", "one card"),
    "two cells": (IN_PROGRESS + "\ncell:", "line 7", "twice"),
    "first row mistyped": ("7 8 x\n1 2 3\n4 5 0", "line 1", "'x'"),
    "two stand-ins": ("1 2 3\n4 x 5\n7 b 6", "line 2", "'x'"),
    "slip beside a stand-in": ("1 2 3 4 x 5 7 8 8", "missing: 6", "repeated: 8"),
    "dots": ("1.2.3\n4.0.5\n7.8.6", "'1.2.3' is not a number"),
    "empty field": ("4,1,3,7,2,6,,5,8", "field is empty"),
    "signs behind": ("3+ 1- 2+", "burnt"),
    "row taken for a title": ("1 two three\n4 0 5\n7 8 6", "'1 two three'", "title"),
    "size in a name": ("8-puzzle\n1 2 3 4 0 5 7 8 8", "missing: 6"),
    "named sides": ("width: 3\nheight: 2\n4 1 2 0 5 3", "'width:' is a label"),
    "goal before its start": ("goal: snail start: 1 2/0 3", "a goal, but no board"),
    "slip in a word": ("1234x5788", "missing: 6", "repeated: 8"),
    "slip among dashes": ("1-2-3\n4-0-5\n7-8-8", "missing: 6", "line 3"),
    "slip in a named list": ("start = [[1, 2],\n[2, 0]]", "missing: 3"),
    "column labels": ("Column 1: r6 h s b9\nColumn 2: r7 d c b8", "'column' is a label"),
    "board above goal": ("1 2 0 3\n1 2 3 0", "2 boards", "each on its own"),
    "two packed boards": ("123405786\n123456780", "each on its own"),
    "word in first row": ("7 8 six\n1 2 3\n4 5 0", "line 1", "'six'"),
    "ragged": ("1 2 3\n\n4 0\n5 6 7", "line 3", "ragged"),
    "repeated tile": ("1 2\n2 0", "missing: 3", "repeated: 2", "line 2"),
    "huge tile": ("1 2\n99 0", "out of range: 99", "line 2"),
    "half a tile": ("1 2.5\n3 0", "line 1", "'2.5'"),
    "wrong size line": ("4\n1 2 3\n4 0 5\n7 8 6", "line 1", "size", "leave it out"),
    "wrong count": ("5\n3 1 2", "line 1", "count"),
    "size alone": ("4x4#2718", "no tiles", "2x2:1,2,3,0"),
    "short game ID": ("3x3:1,2,0", "is not the size or the count of the 3 numbers"),
    "gap anywhere": ("1 2 3/4 5/7 8 6", "where is not clear", "write 0"),
    "board and goal": ("1 2\n0 3\n\n1 2\n3 0", "2 boards"),
    "many stacks": ("3 1 2\n2 1 3\n1 3 2", "each on its own"),
    "wrong colour": (DEAL.replace(" s", " sr", 1), "'sr' is not a card"),
    "one column": ("3\n1\n2", 'puzzle="pancake"'),
    "blank in a stack": ("1 2 _ 3 4", "'_'"),
    "matrix or stack": ("1 2; 3 0", 'puzzle="sliding"'),
    "decimal commas": ("1,5; 2,5", "'1,5'", "one number or several"),
    "thousands": ('6,"2,000",7', "'2,000'"),
    "not a number": ("3 nan 2", "line 1", "'nan'"),
    "control code": ("3 \x1b[2J] 2", r"'\x1b'"),
    "word above a word": ("hello\nworld", "line 1, 'hello'", "may have a title"),
    "header above any sizes": ("id,top,bottom\n7,30,10", "line 2", "may have a title"),
    "number before any sizes": ("1. 30 10 20", "'1.'", "may have a title"),
    "header above an index": (",first,second,third,last\n0,3,1,2,4", "leave out the index"),
    "index set apart": ("0\t3 1 2", "set apart"),
    "answer set apart": ("[3, 1, 4, 2] 5", "'5' could be a pancake or an answer"),
    "mixed separators": ("7; 30 10 20 5", "some numbers are set apart"),
    "error in the first cell": ("#N/A,7,8\n4,1,2\n5,0,3", "line 1", "'#N/A'"),
    "error in the last cell": ("3;1;2;#WERT!", "'#WERT!'"),
    "blank in a code page": ("3 –\n2 1".encode("cp1252"), "line 1", "UTF-8"),
    "slip beside a 0": ("1 2 3\n4 0 5\n7 x 6", "'x' is not a tile"),
    "start above its goal": ("1 2/0 3\n1 2/3 0", "each on its own", "write 'goal:'"),
    "a table of boards": (",0,1,2\n0,3,1,2\n1,2,1,3\n2,2,3,1", "each on its own"),
    "file name": ("shot.png", "'shot.png'"),
    "tall stack": ("1 " * 1001, "1,000", "1,001"),
    "win banner": ('{"puzzle": "solitaire", "won": true}', "win banner"),
    "a solution": ('{"puzzle": "pancake", "moves": [2]}', "no board"),
    "cut-off JSON": ('\n{"stack": [1,\n2', "line 3", "cut off"),
    "deep JSON": ('{"stack": ' + "[" * 100_000, "nested"),
    "two records": ('{"stack": [1]}\n{"stack": [2]}', "2 boards", "each on its own"),
    "board above JSON": ('30 1 2\n{"stack": [1]}', "line 1", "no title"),
    "JSON at odds": ('{"puzzle": "sliding", "stack": [1]}', "pancake", "'sliding'"),
    "JSON truth": ('{"rows": [[true, 2], [3, 0]]}', "True is not a tile"),
    "JSON NaN": ('{"stack": [NaN]}', "nan is not a pancake"),
    "JSON without a list": ('{"columns": 9}', "9 where a list belongs"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_the_message_names_the_fault(name):
    text, *parts = FAULTS[name]
    with pytest.raises(InputError) as refusal:
        parse_board(text)
    assert [part for part in parts if part not in str(refusal.value)] == []
    assert str(refusal.value).isprintable()
    assert "--" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "puzzle", "message"),
    [
        ("1 2 3 4 0", "sliding", "5 tiles do not make a square"),
        (DEAL, "sliding", "line 1: 'r10' is not a tile"),
        ("30 1 2\n2 1 3", "pancake", "the text holds 2 boards"),
        ("deal.txt", "pancake", "'deal.txt' is not a word"),
        ("3 1 2", "solitaire", "line 1: '3' is not a card"),
        ('{"stack": [2, 1]}', "sliding", "holds a pancake board"),
        ("3 1 2", "chess", "not 'chess'"),
    ],
)
def test_a_text_of_another_puzzle_is_refused(text, puzzle, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_board(text, puzzle)
