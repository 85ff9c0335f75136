"""The latest events of a run, in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from exabot.geometry import Image
from exabot.reports.format import Json
from exabot.reports.patches import Patch, apply_patches

MOST_BYTES = 64_000_000
MOST_EVENTS = 3000


class Event(NamedTuple):
    fields: Json
    """With a `size`, it is a frame: the last picture, with the patches pasted in."""
    patches: Sequence[Patch] = ()

    @property
    def nbytes(self) -> int:
        return sum(patch.pixels.nbytes for patch in self.patches)

    def applied_to(self, picture: Image | None) -> Image | None:
        if "size" not in self.fields:
            return picture
        return apply_patches(picture, self.fields["size"], self.patches)


class History:
    """Makes room by handing its oldest events to `overflow`."""

    def __init__(self, overflow: Callable[[Event], None] = lambda _: None) -> None:
        self._overflow = overflow
        self._events: deque[Event] = deque()
        self._bytes = 0
        self._earlier_picture: Image | None = None

    def add(self, event: Event) -> None:
        self._events.append(event)
        self._bytes += event.nbytes
        while len(self._events) > MOST_EVENTS or (
            self._bytes > MOST_BYTES and len(self._events) > 1
        ):
            # It is removed last, so that Ctrl-C in between loses no patch.
            oldest = self._events[0]
            self._earlier_picture = oldest.applied_to(self._earlier_picture)
            self._overflow(oldest)
            self._bytes -= self._events.popleft().nbytes

    def __iter__(self) -> Iterator[Event]:
        """The events, of which the first frame is whole, so that they stand by themselves."""
        earlier = self._earlier_picture
        for event in self._events:
            if earlier is not None and "size" in event.fields:
                whole = apply_patches(earlier.copy(), event.fields["size"], event.patches)
                event, earlier = Event(event.fields, [Patch(0, 0, whole)]), None
            yield event
