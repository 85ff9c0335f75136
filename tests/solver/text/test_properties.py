import contextlib
import io
import json
import random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from exabot_solver import InputError, Pancakes, Sliding, Solitaire, parse_board
from exabot_solver.batch import parse_batch
from exabot_solver.sliding.goals import NAMED_GOALS
from exabot_solver.sliding.tiles import in_rows


@st.composite
def solitaires(draw):
    chance = random.Random(draw(st.integers()))
    board = Solitaire.shuffled(chance)
    for _ in range(draw(st.integers(0, 30))):
        if moves := board.legal_moves():
            board = board.apply(chance.choice(moves))
    return board


@st.composite
def sliding_boards(draw):
    width, height = draw(st.integers(2, 20)), draw(st.integers(2, 20))
    first = draw(st.sampled_from([1, 2]))
    tiles = [0, *range(first, first + width * height - 1)]
    chance = random.Random(draw(st.integers()))
    rows, own_goal = (in_rows(chance.sample(tiles, len(tiles)), width) for _ in range(2))
    return Sliding(rows, draw(st.sampled_from([*NAMED_GOALS, own_goal])))


sizes = st.integers(-(10**30), 10**30) | st.integers(0, 30) | st.floats(allow_nan=False)
words = st.text(min_size=1) | st.text("abcdhsrxzяéAB0169 #♠", min_size=1)
# These may also be tiles, a count and a stack, or burnt pancakes.
lookalikes = st.tuples(
    st.integers(1, 17).flatmap(lambda count: st.permutations(range(1, count + 1))),
    st.lists(st.integers(-1, 17), max_size=2),
).map(lambda parts: [*parts[1], *parts[0]])
stacks = lookalikes | st.lists(sizes, min_size=1) | words | st.lists(words, min_size=1)
boards = solitaires() | sliding_boards() | stacks.map(Pancakes)

PIECES = [
    *'0123 \n\t,;/[](){}"#._-:sx\0\x1b²٣',
    *("r6", "10b", "locked", "cell:", "title", "1e99", "9" * 5000, "null", "true"),
    *("goal:", "snail", "2x2", "id,board", "a", "\n2\n"),
    *('{"rows":', '{"stack":', '{"columns":', '"cell":', "[[1,2],[3,0]]"),
]
near_boards = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@st.composite
def damaged_boards(draw):
    board = draw(boards)
    text = draw(st.sampled_from([str(board), json.dumps(board.to_json())]))
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(near_boards) + text[start + draw(st.integers(0, 5)) :]


@given(boards)
@settings(max_examples=300)
@example(Pancakes([21]))
@example(Pancakes("aB"))
@example(Pancakes("r6"))
@example(Pancakes("12"))
@example(Pancakes([3, 2, 3, 1]))
@example(Pancakes([3, -1, 2]))
@example(Pancakes([123, 405, 786]))
@example(Pancakes("1234x5786"))
def test_text_and_json_read_back(board):
    assert parse_board(str(board)) == board
    assert parse_board(json.dumps(board.to_json())) == board
    assert parse_board(board.to_json()) == board


@given(
    st.binary() | st.text() | near_boards | damaged_boards(),
    st.sampled_from([None, "solitaire", "sliding", "pancake"]),
)
@settings(max_examples=500)
def test_anything_gives_a_board_or_a_clear_error(text, puzzle):
    try:
        board = parse_board(text, puzzle)
    except InputError as error:
        message = str(error)
    else:
        assert puzzle in (None, board.puzzle)
        return
    assert message
    assert message.isprintable()


@given(st.lists(near_boards, max_size=5), st.sampled_from([None, "sliding", "pancake"]))
@settings(max_examples=200)
def test_any_batch_is_answered_in_order(lines, puzzle):
    file = io.BufferedReader(io.BytesIO("\n".join(lines).encode()))
    numbers = []
    # A doubt about the whole batch comes before any result.
    with contextlib.suppress(InputError):
        numbers = [number for number, *_ in parse_batch(file, puzzle)]
    assert numbers == sorted(set(numbers))
