"""What the real writers make of random boards is read as those boards, or refused."""

import csv
import io
import json
import pprint
import random

import numpy as np
import pandas as pd
import pytest

from exabot_solver import InputError, Pancakes, Sliding, Solitaire, parse_board
from exabot_solver.batch import parse_batch

ROUNDS = 2


def with_csv(rows, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerows(rows)
    return file.getvalue()


def with_savetxt(rows, **options):
    file = io.StringIO()
    np.savetxt(file, np.array(rows), **({"fmt": "%s"} if isinstance(rows[0][0], str) else options))
    return file.getvalue()


def lines(write):
    return lambda boards: "\n".join(map(write, boards))


def spaced(row):
    return " ".join(map(str, row))


def named(rows, write=spaced):
    """A table with the board in one column, between a name and an answer."""
    columns = {"id": [f"p{n}" for n in range(len(rows))], "board": [*map(write, rows)]}
    return pd.DataFrame(columns | {"moves": [len(rows[0]) + n % 3 - 1 for n in range(len(rows))]})


def from_one(rows):
    return pd.DataFrame(rows, columns=range(1, len(rows[0]) + 1))


def saved_twice(rows):
    return pd.read_csv(io.StringIO(pd.DataFrame(rows).to_csv()))


def answered(rows):
    """With its answer, a stack of 1 to n is a stack of 1 to n + 1."""
    return from_one(rows).assign(**{"best length": len(rows[0]) + 1})


def as_markdown(table):
    header, *rows = table.to_csv(sep="|").splitlines()
    return "\n".join(f"|{line}|".replace("|", "| ") for line in (header, "---|---", *rows))


def wide(rows):
    return pd.DataFrame(rows).add_prefix("t").assign(moves=len(rows[0]) + 1)


# Each writes rows of equal length: the flat boards of a batch, or the rows of one grid.
ARRAYS = {
    "csv": with_csv,
    "csv with semicolons": lambda rows: with_csv(rows, delimiter=";"),
    "csv with tabs": lambda rows: with_csv(rows, dialect="excel-tab"),
    "csv in quotes": lambda rows: with_csv(rows, quoting=csv.QUOTE_ALL),
    "json": json.dumps,
    "json, compact": lambda rows: json.dumps(rows, separators=(",", ":")),
    "json, indented": lambda rows: json.dumps(rows, indent=2),
    "json lines": lines(json.dumps),
    "repr": repr,
    "repr of tuples": lambda rows: repr(tuple(map(tuple, rows))),
    "repr of arrays": lambda rows: repr([np.array(row) for row in rows]),
    "repr of scalars": lambda rows: repr([list(row) for row in np.array(rows)]),
    "pprint": pprint.pformat,
    "numpy print": lambda rows: str(np.array(rows)),
    "numpy repr": lambda rows: repr(np.array(rows)),
    "numpy print of each": lines(lambda row: str(np.array(row))),
    "numpy repr of each": lines(lambda row: repr(np.array(row))),
    "savetxt": with_savetxt,
    "savetxt with a header": lambda rows: with_savetxt(rows, fmt="%d", delimiter=",", header="a,b"),
    "pandas csv": lambda rows: pd.DataFrame(rows).to_csv(),
    "pandas tsv": lambda rows: pd.DataFrame(rows).to_csv(sep="\t"),
    "pandas csv, bare": lambda rows: pd.DataFrame(rows).to_csv(index=False, header=False),
    "pandas to_string": lambda rows: pd.DataFrame(rows).to_string(),
    "pandas json values": lambda rows: pd.DataFrame(rows).to_json(orient="values"),
}
TABLES = {
    "pandas with an index label": lambda rows: pd.DataFrame(rows).to_csv(index_label="id"),
    "pandas, filtered": lambda rows: pd.DataFrame(rows, range(7, 7 + 3 * len(rows), 3)).to_csv(),
    "pandas, from 1": lambda rows: from_one(rows).to_csv(),
    "pandas, from 1, to_string": lambda rows: from_one(rows).to_string(),
    "pandas, from 1, with a named index": lambda rows: from_one(rows).to_csv(index_label="trial"),
    "pandas, saved twice": lambda rows: saved_twice(rows).to_csv(),
    "pandas, saved twice, to_string": lambda rows: saved_twice(rows).to_string(),
    "pandas, with an answer": lambda rows: answered(rows).to_csv(index=False),
    "pandas, with an answer, to_string": lambda rows: answered(rows).to_string(),
    "markdown": lambda rows: as_markdown(answered(rows)),
    "pandas, wide": lambda rows: wide(rows).to_csv(),
    "pandas, wide, no index": lambda rows: wide(rows).to_csv(index=False),
    "pandas, wide, to_string": lambda rows: wide(rows).to_string(),
    "pandas, named": lambda rows: named(rows).to_csv(),
    "pandas, named lists": lambda rows: named(rows, list).to_csv(index=False, sep=";"),
    "pandas, named arrays": lambda rows: named(rows, np.array).to_csv(index=False),
    "pandas records": lambda rows: named(rows, list).to_json(orient="records"),
    "pandas record lines": lambda rows: named(rows).to_json(orient="records", lines=True),
    "pandas records, indented": lambda rows: named(rows, list).to_json(orient="records", indent=1),
    "pandas json records": lambda rows: pd.DataFrame(rows).to_json(orient="records"),
    "repr of dicts": lambda rows: repr(named(rows, list).to_dict("records")),
    "pprint of dicts": lambda rows: pprint.pformat(named(rows, list).to_dict("records")),
}
# These lose something, or could be other boards, so they may be refused.
DOUBTFUL = {
    "pandas, no index": lambda rows: pd.DataFrame(rows).to_csv(index=False),
    "pandas, no header": lambda rows: pd.DataFrame(rows).to_csv(header=False),
    "pandas with spaces": lambda rows: pd.DataFrame(rows).to_csv(sep=" "),
    "pandas print": lambda rows: str(pd.DataFrame(rows)),
    "pandas to_string, no index": lambda rows: pd.DataFrame(rows).to_string(index=False),
    "pandas json": lambda rows: pd.DataFrame(rows).to_json(),
    "pandas json split": lambda rows: pd.DataFrame(rows).to_json(orient="split"),
    "pandas, named, print": lambda rows: str(named(rows)),
    "pandas, named lists, print": lambda rows: str(named(rows, list)),
    "pandas, named, no header": lambda rows: named(rows).to_csv(header=False),
    "pandas, series of lists": lambda rows: pd.Series(rows).to_csv(),
    "pandas, series of lists, no index": lambda rows: pd.Series(rows).to_csv(index=False),
    "pandas, series of lists, print": lambda rows: str(pd.Series(rows)),
    "csv with an index": lambda rows: with_csv([n, *row] for n, row in enumerate(rows, 1)),
    "repr of enumerate": lambda rows: repr(list(enumerate(rows))),
    "repr of a dict": lambda rows: repr(dict(enumerate(rows))),
    "print of enumerate": lambda rows: "\n".join(f"{n} {row}" for n, row in enumerate(rows)),
}
LISTS = {
    "csv": lambda row: with_csv([row]),
    "json": json.dumps,
    "json, indented": lambda row: json.dumps(row, indent=1),
    "pprint": pprint.pformat,
    "repr of scalars": lambda row: repr(list(np.array(row))),
    "numpy print": lambda row: str(np.array(row)),
    "numpy print of floats": lambda row: str(np.array(row, float)),
    "numpy repr": lambda row: repr(np.array(row, np.int16)),
}
SERIES = {
    "savetxt": lambda row: with_savetxt([[size] for size in row]),
    "pandas print": lambda row: str(pd.Series(row)),
    "pandas csv": lambda row: pd.Series(row).to_csv(),
    "pandas csv, no index": lambda row: pd.Series(row).to_csv(index=False),
    "pandas csv, named": lambda row: pd.Series(row, name="size").to_csv(index=False),
    "pandas json": lambda row: pd.Series(row).to_json(),
    "pandas, one row": lambda row: pd.DataFrame([row]).to_csv(),
    "pandas, one row, no index": lambda row: pd.DataFrame([row]).to_csv(index=False),
    "pandas, one named row": lambda row: pd.DataFrame([row]).add_prefix("size").to_csv(),
}


def shuffled(chance, first, count):
    """Never in order, which could be a header."""
    numbers = list(range(first, first + count))
    while numbers == sorted(numbers):
        chance.shuffle(numbers)
    return numbers


def stack(chance, size, first=1):
    return Pancakes(shuffled(chance, first, size))


def any_stack(chance, size):
    return Pancakes(chance.choices(range(10, 99), k=size))


def grid(chance, height, width):
    return Sliding(np.reshape(shuffled(chance, 0, height * width), (height, width)))


def flat(board):
    if board.puzzle == "solitaire":
        return str(board).split()
    return list(board.tiles if board.puzzle == "sliding" else board.stack)


def batches(chance):
    """Boards of each kind, and whether a batch of them needs its puzzle named."""
    count, size, side = (
        chance.choice([2, 3, 5, 30]),
        chance.choice([3, 5, 6, 30]),
        chance.choice([3, 4]),
    )
    yield [stack(chance, size) for _ in range(count)], False
    yield [stack(chance, size, first=0) for _ in range(count)], False
    yield [any_stack(chance, size) for _ in range(count)], True
    yield [grid(chance, side, side) for _ in range(count)], True
    yield [Solitaire.shuffled(chance) for _ in range(min(count, 3))], False


def read_batch(text, puzzle):
    try:
        file = io.BufferedReader(io.BytesIO(text.encode()))
        return [entry.board for entry in parse_batch(file, puzzle)]
    except InputError as doubt:
        return [doubt]


def read_one(text, puzzle):
    try:
        return parse_board(text, puzzle)
    except InputError as fault:
        return fault


@pytest.mark.parametrize("name", ARRAYS | TABLES | DOUBTFUL)
def test_a_batch_gives_its_boards_or_errors(name):
    write, chance = (ARRAYS | TABLES | DOUBTFUL)[name], random.Random(name)
    for boards, needs_puzzle in (each for _ in range(ROUNDS) for each in batches(chance)):
        text = write([flat(board) for board in boards])
        for puzzle in (None, boards[0].puzzle):
            found = read_batch(text, puzzle)
            if name not in DOUBTFUL and (puzzle or not needs_puzzle):
                assert found == boards, text
            elif found != boards:
                assert any(isinstance(each, InputError) for each in found), text
                assert all(each in boards or isinstance(each, InputError) for each in found), text


@pytest.mark.parametrize("name", ARRAYS | DOUBTFUL)
def test_a_grid_gives_its_board_or_an_error(name):
    write, chance = (ARRAYS | DOUBTFUL)[name], random.Random(name)
    for _ in range(ROUNDS):
        board = grid(chance, chance.choice([2, 3, 4, 20]), chance.choice([3, 4, 5, 20]))
        text = write([list(row) for row in board.rows])
        for puzzle in (None, "sliding"):
            found = read_one(text, puzzle)
            assert found == board or (name in DOUBTFUL and isinstance(found, InputError)), text


@pytest.mark.parametrize(
    "write",
    [
        *(json.dumps, repr, pprint.pformat, lambda grids: json.dumps(grids, indent=1)),
        *(lambda grids: str(np.array(grids)), lambda grids: repr(np.array(grids, np.uint8))),
        *(lines(json.dumps), lines(with_csv), lines(lambda rows: repr(np.array(rows)))),
        *(lambda grids: named(grids, np.array).to_csv(), lambda grids: named(grids, list).to_csv()),
    ],
)
def test_a_batch_of_grids_gives_its_boards(write):
    chance = random.Random(0)
    for _ in range(ROUNDS):
        height, width = chance.choice([2, 3, 4]), chance.choice([2, 3, 4])
        boards = [grid(chance, height, width) for _ in range(chance.choice([1, 2, 3, 25]))]
        text = write([list(map(list, board.rows)) for board in boards])
        assert read_batch(text, None) == read_batch(text, "sliding") == boards, text


@pytest.mark.parametrize("name", LISTS | SERIES)
def test_a_stack_gives_its_board_or_an_error(name):
    write, chance = (LISTS | SERIES)[name], random.Random(name)
    for size in chance.choices([3, 5, 6, 7, 30, 70], k=ROUNDS):
        for board in (stack(chance, size), stack(chance, size, first=0), any_stack(chance, size)):
            text = write(flat(board))
            for puzzle in (None, "pancake"):
                found = read_one(text, puzzle)
                assert found == board or (name in SERIES and isinstance(found, InputError)), text
