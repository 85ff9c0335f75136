"""Ways in which the real game might behave, and random mixtures of them."""

import random
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Habits:
    """Distances are in the layout's pixels, times in seconds. Many are the replica's switches."""

    # The press.
    needs_hover: float = 0
    focus_click: bool = False
    stale_press: bool = False
    """A press is taken where the pointer was a frame earlier."""
    long_press: float = 0
    """Cards lift only if the pointer stays on them for this long."""
    double_click: float = 0
    """A press this soon after a release is taken for something else."""
    threshold: float = 0
    threshold_rebase: bool = False
    no_split: bool = False
    lose_grab: float = 0
    click_seconds: float = 0
    """A press shorter than this leaves the cards on the pointer, until the next press."""
    click_distance: float = 0
    """So does one that ends nearer than this to where it began."""
    # The held cards.
    snap: tuple | None = None
    """The point of the card that snaps to the pointer."""
    inertia: float = 0
    top_speed: float = 0
    """They follow the pointer at no more than this many pixels a second."""
    held_offset: tuple = (0, 0)
    held_scale: float = 1
    held_shadow: int = 0
    show_targets: bool = False
    # The drop.
    drop_drawn: bool = False
    drop_stale: bool = False
    drop_test: str = "overlap"
    lose: float = 0
    land: float = 0
    busy: bool = False
    lock_delay: float = 0
    # The end and the start of a game.
    banner_delay: float = 0
    deaf_banner: float = 0
    button_on_release: bool = False
    deaf_deal: float = 0
    """Dealt cards cannot be moved for this long."""
    # The picture.
    hover_lift: int = 0
    hover_glow: int = 0
    hover_tint: float = 0
    cursor: float = 0
    """The scale of a pointer that the game draws."""
    blotches: int = 0
    scanlines: float = 0
    vignette: float = 0
    flicker: float = 0
    gamma: float = 1
    # The machine.
    fps: int = 60
    lag: int = 1
    stalls: float = 0
    """Freezes a second."""
    stall_seconds: float = 0.4
    grab_seconds: float = 0
    starts_holding: str = ""
    """The user has left a card on the pointer, by a "click" or with the "button" down."""
    pop_up: tuple | None = None
    """After so many moves, a window with this box stays for so many seconds."""
    overlay: tuple | None = None
    """The same, but drawn by the game, so that the system knows nothing of it."""
    lock_screen: tuple | None = None
    """After so many moves, for so many seconds."""

    def __str__(self):
        chosen = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return ", ".join(f"{name}={getattr(self, name)!r}" for name in chosen)


CHOICES = {
    "needs_hover": (0.015, 0.05),
    "focus_click": (True,),
    "stale_press": (True,),
    "long_press": (0.03, 0.08),
    "double_click": (0.1, 0.25),
    "threshold": (4, 10, 20),
    "threshold_rebase": (True,),
    "no_split": (True,),
    "lose_grab": (0.05, 0.15),
    "click_seconds": (0.03, 0.1, 0.2, 0.5),
    "click_distance": (5, 20),
    "snap": ((60, 15), (60, 90)),
    "inertia": (0.03, 0.08, 0.15),
    "top_speed": (4000,),
    "held_offset": ((6, -8), (-5, 10)),
    "held_scale": (1.05, 1.12),
    "held_shadow": (6, 12),
    "show_targets": (True,),
    "drop_drawn": (True,),
    "drop_stale": (True,),
    "drop_test": ("pointer", "centre", "first-legal", "near-next"),
    "lose": (0.05, 0.2),
    "land": (0.06, 0.15, 0.3),
    "busy": (True,),
    "lock_delay": (0.2, 0.8),
    "banner_delay": (0.3, 1, 3),
    "deaf_banner": (0.5, 3),
    "button_on_release": (True,),
    "deaf_deal": (0.3, 1),
    "hover_lift": (2, 3, 6, 10),
    "hover_glow": (3, 5),
    "hover_tint": (0.15, 0.3),
    "cursor": (1, 1.4),
    "blotches": (15, 30),
    "scanlines": (0.06, 0.12),
    "vignette": (0.2, 0.4),
    "flicker": (0.05, 0.15),
    "gamma": (0.7, 1.5),
    "fps": (20, 30, 144),
    "lag": (0, 2, 5),
    "stalls": (0.1, 0.5),
    "stall_seconds": (0.15, 1.2),
    "grab_seconds": (1 / 60, 1 / 30),
    "starts_holding": ("click", "button"),
}
GO_WITH = {
    "threshold": "threshold_rebase",
    "inertia": "drop_drawn",
    "top_speed": "drop_drawn",
    "land": "busy",
    "lock_delay": "busy",
    "stalls": "stall_seconds",
}
"""The second only matters beside the first, so it comes with it half the time."""


def mixture(seed):
    """Three to eight habits, and now and then a pop-up or a lock screen."""
    chance = random.Random(seed)
    alone = [name for name in CHOICES if name not in GO_WITH.values()]
    names = chance.sample(alone, chance.randint(3, 8))
    names += [GO_WITH[name] for name in names if name in GO_WITH and chance.random() < 0.5]
    chosen = {name: chance.choice(CHOICES[name]) for name in names}
    if chance.random() < 0.25:
        box = [chance.randint(*span) for span in ((300, 1400), (200, 850), (40, 600), (30, 400))]
        cover = chance.randint(1, 50), tuple(box), chance.choice((1, 5, 45))
        chosen[chance.choice(("pop_up", "overlay"))] = cover
    if chance.random() < 0.1:
        chosen["lock_screen"] = (chance.randint(1, 50), chance.choice((2, 90)))
    return Habits(**chosen)
