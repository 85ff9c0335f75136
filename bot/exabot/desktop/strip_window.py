"""The process that draws the strip or the coach's marks. It ends with its standard input.

Each line there is JSON: a box on the desktop and the text or the marks to show in it, or null. No
toolkit offers a window that takes neither the focus nor a click on all three systems, so each has
its own few calls. Nothing here may load OpenCV or pygame, whose copies of SDL clash on macOS.
"""

import ctypes
import io
import json
import signal
import struct
import sys
import threading
from contextlib import suppress
from ctypes import byref
from ctypes.wintypes import HANDLE, HWND, MSG, POINT, SIZE
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any, Protocol

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from exabot.desktop import windows, x11
from exabot.desktop.strip import is_screen_exclusive

Rectangle = tuple[int, int, int, int]

_TITLE = "exabot"
_PAPER = (255, 214, 92)
_INK = (20, 16, 8)
_TEXT_SHARE = 0.58
"""Of the strip's height."""
_TURN_SECONDS = 0.1
_X11_REQUEST_BYTES = 240_000
"""A little less than the longest request that every X server takes."""


class Pane(Protocol):
    """A window above all others that shows a picture. Each pixel is opaque or wholly clear."""

    pixels_per_unit: int = 1

    def show(self, picture: Image.Image, box: Rectangle) -> None: ...

    def hide(self) -> None: ...

    def turn(self) -> None:
        """Answer the system, and stay in front."""


class X11Pane(Pane):
    """The picture is the window's background, which the server repaints by itself."""

    def __init__(self, display: Any) -> None:
        self._display, self._screen = display, display.screen()
        self._window = self._screen.root.create_window(0, 0, 1, 1, 0, 0, override_redirect=True)
        self._window.set_wm_name(_TITLE)
        self._pen = self._window.create_gc()
        self._shape_opcode = display.query_extension("SHAPE").major_opcode
        self._set_shape(b"", for_input=True)

    def show(self, picture: Image.Image, box: Rectangle) -> None:
        from Xlib import X

        x, y, width, height = box
        depth, rows = self._screen.root_depth, _X11_REQUEST_BYTES // (4 * width)
        pixmap = self._window.create_pixmap(width, height, depth)
        for top in range(0, height, rows):
            band = picture.crop((0, top, width, min(top + rows, height)))
            pixels = band.tobytes("raw", "BGRA")
            pixmap.put_image(self._pen, 0, top, *band.size, X.ZPixmap, depth, 0, pixels)
        self._window.change_attributes(background_pixmap=pixmap)
        pixmap.free()
        self._set_shape(_opaque_runs(picture))
        self._window.configure(x=x, y=y, width=width, height=height)
        self._window.clear_area()
        self._window.map()

    def hide(self) -> None:
        self._window.unmap()

    def turn(self) -> None:
        from Xlib import X

        # Only window managers' windows are climbed over: a menu or a screen locker stays on top.
        stack = self._screen.root.query_tree().children
        with suppress(Exception):
            above = [each.get_attributes() for each in stack[stack.index(self._window) + 1 :]]
            if any(each.map_state == X.IsViewable and not each.override_redirect for each in above):
                self._window.configure(stack_mode=X.Above)
        self._display.sync()

    def _set_shape(self, rectangles: bytes, for_input: bool = False) -> None:
        from Xlib.protocol import rq

        # The two packages named Xlib disagree on SHAPE's call, and the older knows no input shape.
        class ShapeRectangles(rq.Request):  # type: ignore[misc]
            _request = rq.Struct(
                *(rq.Card8("opcode"), rq.Opcode(1), rq.RequestLength()),
                *(rq.Card8("adds"), rq.Card8("kind"), rq.Pad(2), rq.Window("window"), rq.Pad(4)),
                rq.String8("rectangles"),
            )

        for start in range(0, max(1, len(rectangles)), _X11_REQUEST_BYTES):
            ShapeRectangles(
                self._display.display,
                opcode=self._shape_opcode,
                adds=start > 0,
                kind=2 if for_input else 0,
                window=self._window,
                rectangles=rectangles[start : start + _X11_REQUEST_BYTES],
            )


def _opaque_runs(picture: Image.Image) -> bytes:
    """Each unbroken stretch of a row, as an X11 rectangle."""
    opaque = np.asarray(picture.getchannel("A")) > 0
    edges = np.flatnonzero(np.diff(opaque, prepend=False, append=False))
    rows, starts = np.divmod(edges[::2], picture.width + 1)
    rectangles = [starts, rows, edges[1::2] - edges[::2], np.ones_like(rows)]
    return np.column_stack(rectangles).astype(np.int16).tobytes()


class WindowsPane(Pane):
    """A layered window, whose picture the system keeps and repaints."""

    def __init__(self) -> None:
        per_monitor = 2
        windows.library("shcore").SetProcessDpiAwareness(per_monitor)
        self._user32, self._gdi32 = windows.user32(), windows.library("gdi32")
        self._user32.CreateWindowExW.restype = HANDLE
        self._gdi32.CreateCompatibleDC.restype = self._gdi32.CreateDIBSection.restype = HANDLE
        topmost, off_the_taskbar, never_active = 0x8, 0x80, 0x0800_0000
        click_through = windows.WS_EX_LAYERED | windows.WS_EX_TRANSPARENT
        kind = topmost | off_the_taskbar | never_active | click_through
        popup = ctypes.c_uint(0x8000_0000)
        self._window = HWND(
            self._user32.CreateWindowExW(kind, "STATIC", _TITLE, popup, 0, 0, 1, 1, *[None] * 4)
        )

    def show(self, picture: Image.Image, box: Rectangle) -> None:
        x, y, width, height = box
        # A BITMAPINFOHEADER for rows of 32-bit pixels, the top row first.
        header, memory = struct.pack("<IiiHH24x", 40, width, -height, 1, 32), ctypes.c_void_p()
        bitmap = HANDLE(self._gdi32.CreateDIBSection(None, header, 0, byref(memory), None, 0))
        ctypes.memmove(memory, picture.tobytes("raw", "BGRA"), 4 * width * height)
        context = HANDLE(self._gdi32.CreateCompatibleDC(None))
        self._gdi32.SelectObject(context, bitmap)
        place = byref(POINT(x, y)), byref(SIZE(width, height))
        by_each_pixels_alpha = bytes([0, 0, 255, 1]), 2
        self._user32.UpdateLayeredWindow(
            self._window, None, *place, context, byref(POINT()), 0, *by_each_pixels_alpha
        )
        self._gdi32.DeleteDC(context)
        self._gdi32.DeleteObject(bitmap)
        topmost, shown_but_not_active = HWND(-1), 0x50
        self._user32.SetWindowPos(self._window, topmost, *box, shown_but_not_active)

    def hide(self) -> None:
        self._user32.ShowWindow(self._window, 0)

    def turn(self) -> None:
        message, remove = byref(MSG()), 1
        while self._user32.PeekMessageW(message, None, 0, 0, remove):
            self._user32.DispatchMessageW(message)


class MacPane(Pane):
    pixels_per_unit = 2

    def __init__(self) -> None:
        self._kit = kit = import_module("AppKit")
        no_dock_icon, borderless_and_never_active = 1, 1 << 7
        kit.NSApplication.sharedApplication().setActivationPolicy_(no_dock_icon)
        self._panel = kit.NSPanel.alloc().initWithContentRect_styleMask_backing_defer_(
            ((0, 0), (1, 1)), borderless_and_never_active, kit.NSBackingStoreBuffered, False
        )
        self._panel.setTitle_(_TITLE)
        self._panel.setLevel_(kit.NSStatusWindowLevel)
        on_every_space, over_full_screen = 1, 1 << 8
        self._panel.setCollectionBehavior_(on_every_space | over_full_screen)
        self._panel.setIgnoresMouseEvents_(True)
        self._panel.setHidesOnDeactivate_(False)
        self._panel.setHasShadow_(False)
        self._panel.setOpaque_(False)
        self._panel.setBackgroundColor_(kit.NSColor.clearColor())
        self._view = kit.NSImageView.alloc().init()
        self._view.setImageScaling_(kit.NSImageScaleAxesIndependently)
        self._panel.setContentView_(self._view)

    def show(self, picture: Image.Image, box: Rectangle) -> None:
        x, y, width, height = box
        picture.save(file := io.BytesIO(), "PNG", compress_level=1)
        # AppKit counts upwards from the foot of the primary display.
        foot = self._kit.NSScreen.screens()[0].frame().size.height
        with import_module("objc").autorelease_pool():
            data = self._kit.NSData.dataWithBytes_length_(file.getvalue(), file.tell())
            self._view.setImage_(self._kit.NSImage.alloc().initWithData_(data))
            self._panel.setFrame_display_(((x, foot - y - height), (width, height)), True)
        self._panel.orderFrontRegardless()

    def hide(self) -> None:
        self._panel.orderOut_(None)

    def turn(self) -> None:
        moment = self._kit.NSDate.dateWithTimeIntervalSinceNow_(0.01)
        self._kit.NSRunLoop.currentRunLoop().runUntilDate_(moment)


def paint(box: Rectangle, content: str | list[Any], zoom: int) -> Image.Image:
    """A line of text on its paper, or coloured polygons on nothing."""
    x, y, width, height = (zoom * side for side in box)
    picture = Image.new("RGBA", (width, height), _PAPER if isinstance(content, str) else 0)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default
    if isinstance(content, str):
        size = height * _TEXT_SHARE
        size *= min(1, (width - height) / font(size).getlength(content))
        pen.text((width / 2, height / 2), content, _INK, font(size), anchor="mm")
    else:
        for corners, colour in content:
            pen.polygon((zoom * np.array(corners) - (x, y)).ravel().tolist(), tuple(colour))
    return picture


def serve(pane: Pane, orders: SimpleQueue[bytes]) -> None:
    wanted = shown = None
    while True:
        pane.turn()
        with suppress(Empty):
            order = orders.get(timeout=_TURN_SECONDS)
            while not orders.empty():  # Only the latest matters.
                order = orders.get()
            if not order:
                return
            wanted = json.loads(order)
        if (allowed := None if is_screen_exclusive() else wanted) != shown:
            if shown := allowed:
                box, content = shown
                pane.show(paint(box, content, pane.pixels_per_unit), box)
            else:
                pane.hide()


def main() -> None:
    # Ctrl-C reaches every process of a terminal, and is meant for the run.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    orders: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        for line in sys.stdin.buffer:
            orders.put(line)
        orders.put(b"")

    threading.Thread(target=read, daemon=True).start()
    if sys.platform == "win32":
        serve(WindowsPane(), orders)
    elif sys.platform == "darwin":
        serve(MacPane(), orders)
    else:
        with x11.connection() as display:
            serve(X11Pane(display), orders)


if __name__ == "__main__":
    main()
