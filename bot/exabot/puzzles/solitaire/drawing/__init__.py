"""The solitaire table as a picture of any size, and a win in motion."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np

from exabot.drawing.animation import Animation, eased
from exabot.drawing.canvas import SURROUND, Canvas
from exabot.drawing.page import Cutouts
from exabot.drawing.sprite import Sprite
from exabot.geometry import Box, Image, Point, Transform
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing import artwork
from exabot.puzzles.solitaire.drawing.artwork import CARD_BOUNDS, FACE_DOWN, paint_card
from exabot.puzzles.solitaire.drawing.scene import Loose, Scene, carrying, place
from exabot.vision.observation import Observation, Seen
from exabot_solver.solitaire.cards import Card
from exabot_solver.solitaire.rules import CELL, LOCKED, CardMove, Piles, Solitaire

_MOST_SPRITES = 32
_GIF_SCALE = 0.6
_WON_FADE = 0.5
"""How far the cards fade under the banner."""
_LOCKED_STACK = [(FACE_DOWN, -layout.LOCKED_RISE * share) for share in (0, 0.5, 1)]
"""A squared-up pack, whose thickness raises the top card."""
_PAGE_ZOOM = 1.5
_PAGE_TABLE = layout.PLAY_AREA._replace(height=layout.TABLEAU.bottom - layout.PLAY_AREA.y)
"""A page leaves out the buttons, which would do nothing there."""
_PAGE_NUMBERS = _PAGE_TABLE._replace(y=layout.CELL_FRAME.bottom + 6, height=28)
_TABLE, _SLOT = "table", "slot"


class TableArt:
    """Draws scenes, with the `shown` part of the layout scaled evenly and centred."""

    def __init__(self, width: int, height: int, shown: Box = layout.SCREEN) -> None:
        self.view = Transform.fitting(shown, width, height)
        canvas = Canvas(width, height, self.view, SURROUND)
        artwork.paint_table(canvas)
        self._bare_table = canvas.image()
        self._sprite = lru_cache(maxsize=_MOST_SPRITES)(partial(_make_sprite, self.view))
        # Captions and marks are large and seldom shown twice, so only the latest are kept.
        self._passing_sprite = lru_cache(maxsize=2)(partial(_make_sprite, self.view))
        self._with_piles = lru_cache(maxsize=1)(self._draw_piles)

    def draw(self, scene: Scene) -> Image:
        picture = self._with_piles(scene.piles).copy()
        if scene.banner:
            self._fade_cards(picture, _WON_FADE * scene.banner)
            self._draw_banner(picture, scene.banner)
        self._sprite(layout.WIN_COUNTER, artwork.paint_wins, scene.wins).lay_on(picture)
        if scene.for_person:
            row = artwork.COLUMN_NUMBERS
            self._sprite(row, artwork.paint_column_numbers, row, layout.PAPER).lay_on(picture)
            for key in artwork.KEYS:
                self._sprite(key, artwork.paint_button, key).lay_on(picture)
        if button := scene.lit_button:
            self._sprite(button, artwork.paint_button, button, True).lay_on(picture)
        if scene.captions:
            captions = self._passing_sprite(
                artwork.CAPTIONS, artwork.paint_captions, scene.captions
            )
            captions.lay_on(picture)
        if scene.marks:
            bounds = Box.around(Box(*at, 0, 0) for corners, _ in scene.marks for at in corners)
            self._passing_sprite(bounds, Canvas.shapes, scene.marks).lay_on(picture)
        for loose in scene.loose:
            self._draw_cards(picture, loose)
        if scene.instructions:
            self._sprite(artwork.RULES_PAGE, artwork.paint_rules).lay_on(picture)
        return picture

    def _draw_piles(self, piles: Piles) -> Image:
        picture = self._bare_table.copy()
        for pile, cards in enumerate(piles):
            if cards:
                self._draw_cards(picture, Loose(cards, place(pile, 0)))
            elif pile != CELL:
                self._sprite(CARD_BOUNDS, artwork.paint_slot).lay_on(picture, place(pile, 0))
        return picture

    def _draw_cards(self, picture: Image, stack: Loose) -> None:
        x, y = stack.corner
        rows: Sequence[tuple[Card, float]] = (
            _LOCKED_STACK
            if stack.cards == LOCKED
            else [(card, row * layout.ROW_PITCH) for row, card in enumerate(stack.cards)]
        )
        for card, down in rows:
            self._sprite(CARD_BOUNDS, paint_card, card).lay_on(picture, Point(x, y + down))

    def _fade_cards(self, picture: Image, share: float) -> None:
        cards, weight = self.view.box(layout.TABLEAU).slices, np.uint16(256 * share)
        picture[cards] = (picture[cards] * (256 - weight) + self._bare_table[cards] * weight) >> 8

    def _draw_banner(self, picture: Image, progress: float) -> None:
        """Slide the banner in from beyond the table's right edge."""
        edge = math.ceil(self.view.box(layout.BANNER).right)
        to_go = Point(layout.BANNER.width * (1 - eased(progress)), 0)
        self._sprite(layout.BANNER, artwork.paint_banner).lay_on(picture[:, :edge], to_go)


@lru_cache(maxsize=2)
def table_art(width: int, height: int) -> TableArt:
    """The art for a whole window. The last few sizes are kept, since painting takes a while."""
    return TableArt(width, height)


def _make_sprite(
    view: Transform, bounds: Box, paint: Callable[..., None], *details: object
) -> Sprite:
    return Sprite(view, bounds, lambda canvas: paint(canvas, *details))


def close_up(scale: float = 1) -> TableArt:
    """The play area with a narrow margin, for pictures that need no whole screen."""
    shown = layout.PLAY_AREA.grown(40)
    return TableArt(round(shown.width * scale), round(shown.height * scale), shown)


def draw(board: Solitaire) -> Seen:
    table = close_up()
    return table.draw(Scene.settled(board)), Observation(board, table.view.box(layout.PLAY_AREA))


def outline(observation: Observation[Solitaire], move: CardMove) -> Box:
    """Round the cards to pick up."""
    height = len(observation.board.piles[move.source])
    cards = (layout.card_box(move.source, row) for row in range(height - len(move.cards), height))
    return Transform.between(layout.PLAY_AREA, observation.area).box(Box.around(cards))


def arrow(observation: Observation[Solitaire], move: CardMove) -> tuple[Point, Point]:
    """From the card to pick up, to the middle of the card or the slot to drop it on."""
    piles = observation.board.piles
    first = move.source, len(piles[move.source]) - len(move.cards)
    # An arrow from a card's top strip may hide its mark, but a covered card shows no more.
    picked = layout.grip(*first) if len(move.cards) > 1 else layout.card_box(*first).centre
    target = layout.card_box(move.target, max(0, len(piles[move.target]) - 1))
    to_picture = Transform.between(layout.PLAY_AREA, observation.area)
    return to_picture.point(picked), to_picture.point(target.centre)


def animation(board: Solitaire, smooth: bool, seen: Seen | None) -> Animation:
    table = close_up(_GIF_SCALE)
    return Animation(
        lambda board: table.draw(Scene.settled(board)),
        lambda *moment: table.draw(carrying(*moment)),
        frames_a_move=9,
        pause_ms=160,
    )


def cutouts(board: Solitaire, seen: Seen | None) -> Cutouts:
    return Cutouts(_pieces, _cutout, lambda position: Observation(position, layout.PLAY_AREA))


def _pieces(board: Solitaire) -> dict[Box, str]:
    piles = (*(column or (_SLOT,) for column in board.columns), board.piles[CELL])
    return {_PAGE_TABLE: _TABLE} | {
        CARD_BOUNDS.moved(*place(pile, row)): card
        for pile, cards in enumerate(piles)
        for row, card in enumerate(cards)
    }


def _cutout(piece: str) -> Canvas:
    canvas = Canvas.showing(_PAGE_TABLE if piece == _TABLE else CARD_BOUNDS, _PAGE_ZOOM)
    if piece == _TABLE:
        artwork.paint_table(canvas)
        artwork.paint_column_numbers(canvas, _PAGE_NUMBERS, layout.GOLD)
    elif piece == _SLOT:
        artwork.paint_slot(canvas)
    else:
        paint_card(canvas, piece)
    return canvas
