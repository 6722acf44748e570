from datetime import timedelta

import pytest


@pytest.fixture(autouse=True)
def room_for_requests(monkeypatch):
    """SimCord's clock stands still, so a stage's requests all fall in one second of the limit.

    tests/operations/test_tournaments.py keeps to the real limit, on the real clock.
    """
    monkeypatch.setattr("bot.discord_ui.client.REQUESTS_A_SECOND", 10_000)


@pytest.fixture(autouse=True)
def no_hourly_passes(monkeypatch):
    """They guard against a drifting timer. Here they would only hide a wrong one, and slowly."""
    monkeypatch.setattr("bot.tournaments.live.CHECK_EVERY", timedelta(days=365))


@pytest.fixture
def longest_rest():
    """Likewise for the daily run of every job."""
    return timedelta(days=365)
