"""The process that draws the status strip. It ends with its standard input.

Each line there is JSON: the text, and the box or null. No toolkit offers a window that takes
neither the focus nor a click on all three systems, so each has its own few calls.
"""

import ctypes
import json
import signal
import sys
import threading
from contextlib import suppress
from ctypes.wintypes import HANDLE, HWND, MSG
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from exabot.desktop import windows, x11

Rectangle = tuple[int, int, int, int]

_PAPER, _INK = (255, 214, 92), (20, 16, 8)
_TEXT_SHARE = 0.58
"""Of the strip's height."""
_TURN_SECONDS = 0.1


class Strip(Protocol):
    def show(self, text: str, box: Rectangle) -> None: ...

    def hide(self) -> None: ...

    def turn(self) -> None:
        """Answer the system, and stay in front."""


class X11Strip:
    """The text is the window's background, which the server repaints by itself."""

    def __init__(self, display: Any) -> None:
        from Xlib.protocol import rq

        # The two packages named Xlib disagree on SHAPE's call, and the older knows no input shape.
        class EmptyInputShape(rq.Request):  # type: ignore[misc]
            _request = rq.Struct(
                *(rq.Card8("opcode"), rq.Opcode(1), rq.RequestLength()),
                *(rq.Pad(1), rq.Card8("kind"), rq.Pad(2), rq.Window("window"), rq.Pad(4)),
            )

        self._display, self._screen = display, display.screen()
        self._window = self._screen.root.create_window(0, 0, 1, 1, 0, 0, override_redirect=True)
        self._window.set_wm_name("exabot")
        self._pen = self._window.create_gc()
        shape, input_kind = display.query_extension("SHAPE").major_opcode, 2
        EmptyInputShape(display.display, opcode=shape, kind=input_kind, window=self._window)

    def show(self, text: str, box: Rectangle) -> None:
        from PIL import Image, ImageDraw, ImageFont
        from Xlib import X

        x, y, width, height = box
        picture, font = Image.new("RGB", box[2:], _PAPER), ImageFont.load_default
        size = height * _TEXT_SHARE
        size *= min(1, (width - height) / font(size).getlength(text))
        ImageDraw.Draw(picture).text((width / 2, height / 2), text, _INK, font(size), anchor="mm")
        depth = self._screen.root_depth
        pixmap = self._window.create_pixmap(width, height, depth)
        for top in range(height):  # A request has no room for a whole large picture.
            row = picture.crop((0, top, width, top + 1)).tobytes("raw", "BGRX")
            pixmap.put_image(self._pen, 0, top, width, 1, X.ZPixmap, depth, 0, row)
        self._window.change_attributes(background_pixmap=pixmap)
        pixmap.free()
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


class WindowsStrip:
    """A label of the system's own, which draws itself."""

    def __init__(self) -> None:
        per_monitor = 2
        windows.library("shcore").SetProcessDpiAwareness(per_monitor)
        self._user32, self._gdi32 = windows.user32(), windows.library("gdi32")
        self._user32.CreateWindowExW.restype = self._gdi32.CreateFontW.restype = HANDLE
        topmost, off_the_taskbar, never_active = 0x8, 0x80, 0x0800_0000
        click_through = windows.WS_EX_LAYERED | windows.WS_EX_TRANSPARENT
        kind = topmost | off_the_taskbar | never_active | click_through
        popup, border, centred, plain_ampersands = 0x8000_0000, 0x0080_0000, 0x201, 0x80
        style = ctypes.c_uint(popup | border | centred | plain_ampersands)
        self._window = HWND(
            self._user32.CreateWindowExW(kind, "STATIC", "", style, 0, 0, 1, 1, *[None] * 4)
        )
        self._user32.SetLayeredWindowAttributes(self._window, 0, 255, windows.LWA_ALPHA)
        self._height = 0

    def show(self, text: str, box: Rectangle) -> None:
        if self._height != box[3]:
            self._height, set_font, semibold = box[3], 0x30, 600
            size = -round(self._height * _TEXT_SHARE)
            font = self._gdi32.CreateFontW(size, 0, 0, 0, semibold, *[0] * 8, "Segoe UI")
            self._user32.SendMessageW(self._window, set_font, HANDLE(font), None)
        self._user32.SetWindowTextW(self._window, text)
        topmost, shown_but_not_active = HWND(-1), 0x50
        self._user32.SetWindowPos(self._window, topmost, *box, shown_but_not_active)

    def hide(self) -> None:
        self._user32.ShowWindow(self._window, 0)

    def turn(self) -> None:
        message, remove = ctypes.byref(MSG()), 1
        while self._user32.PeekMessageW(message, None, 0, 0, remove):
            self._user32.DispatchMessageW(message)


class MacStrip:
    def __init__(self) -> None:
        self._kit = kit = import_module("AppKit")
        no_dock_icon, borderless_and_never_active = 1, 1 << 7
        kit.NSApplication.sharedApplication().setActivationPolicy_(no_dock_icon)
        self._panel = kit.NSPanel.alloc().initWithContentRect_styleMask_backing_defer_(
            ((0, 0), (1, 1)), borderless_and_never_active, kit.NSBackingStoreBuffered, False
        )
        self._panel.setLevel_(kit.NSStatusWindowLevel)
        on_every_space, over_full_screen = 1, 1 << 8
        self._panel.setCollectionBehavior_(on_every_space | over_full_screen)
        self._panel.setIgnoresMouseEvents_(True)
        self._panel.setHidesOnDeactivate_(False)
        self._panel.setHasShadow_(False)
        self._label = kit.NSTextField.labelWithString_("")
        self._label.setAlignment_(kit.NSTextAlignmentCenter)
        self._panel.setContentView_(self._label)

    def show(self, text: str, box: Rectangle) -> None:
        x, y, width, height = box
        # AppKit counts upwards from the foot of the primary display.
        foot = self._kit.NSScreen.screens()[0].frame().size.height
        self._label.setFont_(self._kit.NSFont.boldSystemFontOfSize_(height * _TEXT_SHARE))
        self._label.setStringValue_(text)
        self._panel.setFrame_display_(((x, foot - y - height), (width, height)), True)
        self._panel.orderFrontRegardless()

    def hide(self) -> None:
        self._panel.orderOut_(None)

    def turn(self) -> None:
        moment = self._kit.NSDate.dateWithTimeIntervalSinceNow_(0.01)
        self._kit.NSRunLoop.currentRunLoop().runUntilDate_(moment)


def serve(strip: Strip) -> None:
    orders: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        for line in sys.stdin.buffer:
            orders.put(line)
        orders.put(b"")

    threading.Thread(target=read, daemon=True).start()
    while True:
        strip.turn()
        with suppress(Empty):
            order = orders.get(timeout=_TURN_SECONDS)
            while not orders.empty():  # Only the latest matters.
                order = orders.get()
            if not order:
                return
            text, box = json.loads(order)
            strip.show(text, tuple(box)) if box else strip.hide()


def main() -> None:
    # Ctrl-C reaches every process of a terminal, and is meant for the run.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        serve(WindowsStrip())
    elif sys.platform == "darwin":
        serve(MacStrip())
    else:
        with x11.connection() as display:
            serve(X11Strip(display))


if __name__ == "__main__":
    main()
