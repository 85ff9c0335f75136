import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from exabot_solver import InputError, Pancakes, Sliding, Solitaire, parse_board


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
    random.Random(draw(st.integers())).shuffle(tiles)
    return Sliding(tiles[start : start + width] for start in range(0, len(tiles), width))


sizes = st.integers(-(10**30), 10**30) | st.floats(-1e6, 1e6).map(lambda size: round(size, 6))
stacks = st.lists(sizes, min_size=2) | st.text("abcdhsrzяé", min_size=1)
boards = solitaires() | sliding_boards() | stacks.map(Pancakes)

PIECES = [
    *'0123 \n\t,;/[](){}"#._-:sx\0\x1b²٣',
    *("r6", "10b", "locked", "cell:", "title", "1e99", "9" * 5000, "null", "true"),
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
@settings(max_examples=150)
def test_text_and_json_read_back(board):
    assert parse_board(str(board)) == board
    assert parse_board(json.dumps(board.to_json())) == board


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
