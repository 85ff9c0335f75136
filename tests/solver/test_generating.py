import pytest

from exabot_solver import InputError, generate, solve


@pytest.mark.parametrize(
    ("puzzle", "size", "depth"),
    [
        ("sliding", "3x3", 12),
        ("sliding", (2, 3), 21),
        ("sliding", "4x4", 17),
        ("sliding", "6x7", 14),
        ("pancake", 6, 7),
        ("pancake", 14, 13),
        ("solitaire", None, 6),
        ("solitaire", None, 31),
    ],
)
def test_boards_have_the_exact_depth_and_repeat_with_their_seed(puzzle, size, depth):
    options = {"count": 1 if depth == 21 else 2, "depth": depth, "seed": 3, "timeout": 600}
    boards = generate(puzzle, size, **options)
    assert len(set(boards)) == options["count"]
    assert {(len(found.moves), found.optimal) for found in map(solve, boards)} == {(depth, True)}
    assert generate(puzzle, size, **options) == boards


@pytest.mark.parametrize(("puzzle", "size", "count"), [("sliding", "2x2", 12), ("pancake", 4, 24)])
def test_every_solvable_board_can_be_had_and_no_more(puzzle, size, count):
    boards = generate(puzzle, size, count=count)
    assert len(set(boards)) == count
    assert {solve(board).status for board in boards} == {"solved"}
    with pytest.raises(InputError, match=f"only {count} "):
        generate(puzzle, size, count=count + 1)


def test_a_goal_is_kept():
    (board,) = generate("sliding", "3x4", depth=5, goal="snail")
    assert (board.goal, board.height, len(solve(board).moves)) == ("snail", 3, 5)


@pytest.mark.parametrize(
    ("puzzle", "size", "options", "fault"),
    [
        ("sliding", "2x3", {"depth": 22}, "more than 21 moves"),
        ("sliding", "4x4", {"depth": 81}, "more than 80 moves"),
        ("sliding", "5x5", {"depth": 1, "count": 3}, "only 2 of this size"),
        ("sliding", "5x5", {"depth": 120, "timeout": 0.1}, "no new board was proved"),
        ("sliding", "5x5", {"depth": 10**9}, "up to 10,000"),
        ("pancake", 12, {"depth": 15}, "more than 14 moves"),
        ("sliding", "3", {}, "as in 3x3"),
        ("sliding", "900x900", {}, "2 to 20 rows"),
        ("pancake", "3x3", {}, "2 to 1,000 pancakes"),
        ("pancake", 5, {"goal": "snail"}, "no choice of goals"),
        ("solitaire", 5, {}, "no choice of size"),
        ("pancake", 5, {"count": 0}, "the count"),
        ("pancake", 5, {"depth": -1}, "the depth"),
    ],
)
def test_what_cannot_be_had_is_said(puzzle, size, options, fault):
    with pytest.raises(InputError, match=fault):
        generate(puzzle, size, **options)
