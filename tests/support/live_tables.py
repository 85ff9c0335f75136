"""Saved pictures of the solitaire, as the live path sees them."""

from exabot.errors import UnreadableError
from exabot.geometry import Box
from exabot.play.devices import Frame
from exabot.play.game import Snapshot
from exabot.puzzles.solitaire.live import SolitaireGame
from exabot.puzzles.solitaire.live.view import TableView, check_card, check_new_game, check_target
from exabot.puzzles.solitaire.reader.marks import Place
from exabot_solver.solitaire.rules import LOCKED


def whole_frame(image):
    return Frame(image, Box(0, 0, *image.shape[1::-1]))


def table_in(image):
    frame = whole_frame(image)
    return TableView.of(Snapshot(frame, SolitaireGame().read(frame)))


def is_clear(check, *arguments):
    try:
        check(*arguments)
    except UnreadableError:
        return False
    return True


def covered_places(table):
    """Every card, empty pile and button that the bot would not touch."""
    checks = {"NEW GAME": (check_new_game,)}
    for pile, cards in enumerate(table.piles):
        if not cards:
            checks[pile] = check_target, pile
        elif cards != LOCKED:
            places = (Place(pile, row) for row in range(len(cards)))
            checks |= {place: (check_card, place) for place in places}
    return [name for name, (check, *place) in checks.items() if not is_clear(check, table, *place)]
