from types import SimpleNamespace

import pytest

from eightoff.server import allowances, meter


@pytest.fixture
def minute(monkeypatch):
    """The allowances' clock, stopped 15 s into a minute."""
    clock = SimpleNamespace(now=6_000_000_015, time=lambda: clock.now)
    monkeypatch.setattr(allowances, "time", clock)
    return clock


@pytest.fixture
def least_price(monkeypatch):
    """Requests cost their least, however slow the machine is."""
    monkeypatch.setattr(meter, "POINTS_A_SECOND", 0)
