"""The solitaire as the bot sees it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from exabot.geometry import Image, Point, Transform
from exabot.puzzles.frontend import Frontend, Hint, OnProgress, Seen, Statistics, StatisticsOptions
from exabot.puzzles.solitaire import layout, wording
from exabot.puzzles.solitaire.statistics import statistics
from exabot.terminal.tables import can_show_signs
from exabot.vision.observation import Goal, Observation
from exabot_solver import CardMove, Solitaire
from exabot_solver.search.budget import Budget
from exabot_solver.solitaire.solving import advise

if TYPE_CHECKING:
    from exabot.drawing.animation import Animation
    from exabot.play.game import Game, Practice


class SolitaireFrontend(Frontend):
    name, noun = Solitaire.puzzle, "solitaire table"
    hint_seconds = 20  # Each move is judged by a proof, and half a verdict is no use.
    statistics_flags = ("--deals", "--seed", "--method", "--timeout")

    def describe_move(self, board: Solitaire, move: CardMove) -> str:
        return wording.describe_move(board, move)

    def printed(self, board: Solitaire) -> str:
        return wording.printed(board, can_show_signs())

    def styles(self, board: Solitaire, last_move: CardMove | None) -> Iterator[str]:
        return wording.styles(board, last_move)

    def move_json(self, move: CardMove) -> Any:
        return move.to_json()

    def hint(self, board: Solitaire, timeout: float, on_progress: OnProgress) -> Hint:
        advice = advise(board, Budget(timeout, on_progress=on_progress))
        fields = {
            "safe": [move.to_json() | {"length": length} for move, length in advice.safe.items()],
            "losing": [move.to_json() for move in advice.losing],
            "undecided": [move.to_json() for move in advice.undecided],
        }
        text = wording.other_moves(advice) if advice.solution.moves else ""
        return Hint(advice.solution, fields, text)

    def read(self, image: Image) -> Observation[Any]:
        from exabot.puzzles.solitaire.reader import read_solitaire

        return read_solitaire(image)

    def draw(self, board: Solitaire) -> Seen:
        from exabot.puzzles.solitaire.drawing.scene import Scene
        from exabot.puzzles.solitaire.drawing.table import close_up

        table = close_up()
        return table.draw(Scene.settled(board)), Observation(
            board, table.view.box(layout.PLAY_AREA)
        )

    def arrow(self, observation: Observation[Solitaire], move: CardMove) -> tuple[Point, Point]:
        """From the card to pick up, to the middle of the card or the slot to drop it on."""
        piles = observation.board.piles
        picked = layout.grip(move.source, len(piles[move.source]) - len(move.cards))
        target = layout.card_box(move.target, max(0, len(piles[move.target]) - 1))
        to_picture = Transform.between(layout.PLAY_AREA, observation.area)
        return to_picture.point(picked), to_picture.point(target.centre)

    def animation(self, board: Solitaire, smooth: bool, seen: Seen | None = None) -> "Animation":
        from exabot.puzzles.solitaire.drawing.table import animation

        return animation(board, smooth)

    def live_game(self, goal: Goal) -> "Game":
        from exabot.puzzles.solitaire.live.game import SolitaireGame

        return SolitaireGame()

    def practice(self, seed: int | None) -> "Practice":
        from exabot.play.game import Practice
        from exabot.puzzles.solitaire.practice import launch, simulation

        return Practice(
            launch.TITLE, lambda: launch.practice_window(seed), lambda: simulation.simulate(seed)
        )

    def statistics(self, options: StatisticsOptions, on_progress: OnProgress) -> Statistics:
        return statistics(options, on_progress)


FRONTEND = SolitaireFrontend()
