"""Plans as the commands give them: in words, in JSON and in pictures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from exabot.cli.sources import GivenBoard
from exabot.puzzles import frontend_of
from exabot.terminal.console import count, note, say
from exabot.terminal.files import write_output
from exabot.vision.observation import WinBanner
from exabot_solver import InputError, Solution
from exabot_solver.board import Board, Json, replay


def solution_json(
    board: Board[Any] | WinBanner, solution: Solution[Any], *, steps: bool = False, method: str = ""
) -> Json:
    frontend = frontend_of(board)
    record = {
        "puzzle": frontend.name,
        "status": solution.status,
        "optimal": solution.optimal,
        "moves": [frontend.move_json(move) for move in solution.moves],
        "seconds": round(solution.seconds, 6),
        "lower_bound": None if solution.status == "unsolvable" else solution.lower_bound,
        "expanded": solution.expanded,
    } | frontend.plan_fields(board, solution.moves)
    if solution.generated is not None:
        record |= {"generated": solution.generated, "stored": solution.stored}
    extras: Json = {"stopped_by": solution.stopped_by, "message": solution.explanation}
    if steps and not isinstance(board, WinBanner):
        record["steps"] = [after.to_json() for after in replay(board, solution.moves)]
        notes = frontend.step_notes(board, solution, method)
        extras["notes"] = [{"move": index, "text": text} for index, text in notes.items()]
    return record | {name: value for name, value in extras.items() if value}


def print_solution(
    board: Board[Any] | WinBanner, solution: Solution[Any], *, steps: bool = False, method: str = ""
) -> None:
    """The board, each move (with the board after it, for `steps`), and how the search ended."""
    frontend, moves = frontend_of(board), solution.moves
    _print_board(board)
    if not isinstance(board, WinBanner):
        notes = frontend.step_notes(board, solution, method) if steps else {}
        position = board
        for index, move in enumerate(moves):
            if index in notes:
                say(notes[index])
            say(f"{index + 1:{len(str(len(moves)))}}. {frontend.describe_move(position, move)}")
            position = position.apply(move)
            if steps:
                frontend.show(position, move)
            if steps or index == len(moves) - 1:
                say()
    say(f"{verdict(solution)} {solution.explanation}".strip())
    for line in frontend.plan_summary(board, moves):
        say(line)
    if solution.expanded:
        say(f"Expanded {count(solution.expanded, 'position')} in {solution.seconds:.3f} s.")
    if solution.generated:
        say(f"Generated {solution.generated:,}, and stored at most {solution.stored:,}.")


def save_gif(path: Path, given: GivenBoard, solution: Solution[Any]) -> Json:
    """Animate the plan, if there is one. Returns any failure as a JSON field."""
    from exabot.drawing.animation import solution_gif

    def gif(board: Board[Any]) -> bytes:
        animate = partial(frontend_of(board).drawing().animation, seen=given.seen)
        return solution_gif(board, solution.moves, animate, _move_namer(given))

    return _save_plan(path, given.board, solution, gif)


def save_page(path: Path, given: GivenBoard, solution: Solution[Any]) -> Json:
    """Like `save_gif`, for a page that steps through the plan."""
    from exabot.drawing.page import solution_page
    from exabot.puzzles.marks import marks

    def page(board: Board[Any]) -> bytes:
        cutouts = frontend_of(board).drawing().cutouts(board, given.seen)
        return solution_page(board, solution, cutouts, _move_namer(given), marks)

    return _save_plan(path, given.board, solution, page)


def save_arrow(path: Path, given: GivenBoard, solution: Solution[Any]) -> Json:
    """Draw the first move, if there is one. Returns any failure as a JSON field."""
    if not solution.moves:
        note(f"There is no move to draw, so {path} was not written.")
        return {}
    from exabot.drawing.annotation import annotate_move, save_annotated
    from exabot.puzzles.marks import marks

    def save() -> None:
        image, seen = given.seen or frontend_of(given.board).drawing().draw(given.board)
        save_annotated(path, annotate_move(image, marks(seen, solution.moves[0])))

    return saved(path, save)


def _move_namer(given: GivenBoard) -> Callable[[Any, Any], str]:
    """Tiles that are cut from a picture show no numbers to be named by."""
    numbered = given.seen is None or given.seen[1].numbered
    return partial(frontend_of(given.board).name_move, numbered=numbered)


def _save_plan(
    path: Path,
    board: Board[Any] | WinBanner,
    solution: Solution[Any],
    encode: Callable[[Board[Any]], bytes],
) -> Json:
    if isinstance(board, WinBanner) or solution.status != "solved":
        note(f"There is no plan to show, so {path} was not written.")
        return {}
    return saved(path, lambda: write_output(path, encode(board)))


def saved(path: Path, save: Callable[[], None]) -> Json:
    try:
        save()
    except InputError as error:
        note(f"Error: {error}")
        return {"error": str(error)}
    note(f"Wrote {path}")
    return {}


def _print_board(board: Board[Any] | WinBanner) -> None:
    # Every printed result names its puzzle, so that a misread text shows.
    say(f"Puzzle: {board.puzzle}")
    if not isinstance(board, WinBanner):
        frontend_of(board).show(board)
        say()


def verdict(solution: Solution[Any]) -> str:
    """How the search ended, in one sentence."""
    if solution.status == "unsolvable":
        return "Unsolvable."
    if solution.status == "unknown":
        bound = f"; any takes at least {count(solution.lower_bound, 'move')}"
        return f"No solution was found{bound if solution.lower_bound else ''}."
    if not solution.moves:
        return "Already solved: no moves are needed."
    proof = f"not proved shortest (lower bound {solution.lower_bound:,})"
    length = count(len(solution.moves), "move")
    return f"Solved in {length}, {'the shortest possible' if solution.optimal else proof}."
