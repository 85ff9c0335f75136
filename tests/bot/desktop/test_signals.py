import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from exabot.desktop import stop_on_signals
from exabot.errors import StoppedError


@pytest.mark.parametrize(
    "name", [n for n in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, n)]
)
def test_a_signal_stops_the_block_and_the_handler_is_restored(name):
    number = getattr(signal, name)
    original = signal.signal(number, signal.default_int_handler)
    with pytest.raises(StoppedError, match=name), stop_on_signals():
        signal.raise_signal(number)
    assert signal.signal(number, original) is signal.default_int_handler


def test_a_closed_console_waits_until_the_block_has_cleaned_up(windows, monkeypatch):
    monkeypatch.setattr(signal, "SIGBREAK", signal.SIGTERM, raising=False)
    ctrl_close_event, order = 2, []

    def close_console():
        windows.console_handlers[0](ctrl_close_event)
        order.append("process ended")

    def play():
        try:
            closer.start()
            for _ in range(2000):
                time.sleep(0.01)
        finally:
            time.sleep(0.1)
            order.append("button released")

    closer = threading.Timer(0.05, close_console)
    with pytest.raises(StoppedError), stop_on_signals():
        play()
    closer.join()
    assert order == ["button released", "process ended"]
    assert windows.console_handlers == []


def test_an_ignored_signal_stays_ignored():
    original = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with stop_on_signals():
        during = signal.getsignal(signal.SIGTERM)
    signal.signal(signal.SIGTERM, original)
    assert during is signal.SIG_IGN


def test_another_thread_leaves_the_handlers_alone():
    def handler_within():
        with stop_on_signals():
            return signal.getsignal(signal.SIGTERM)

    with ThreadPoolExecutor() as pool:
        assert pool.submit(handler_within).result() is signal.getsignal(signal.SIGTERM)
