"""All that the demo needs of SimCord beyond its public interface.

SimCord's version is pinned for the sake of this file and of tests/support.
"""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from unittest.mock import patch

import simcord
from simcord import _settlement, interactions


@contextmanager
def user_locales(locales: Mapping[int, str]) -> Iterator[None]:
    """Give users, by id, a Discord language. SimCord's own users all speak English."""
    in_english = interactions.base_payload

    def payload(backend: Any, **arguments: Any) -> Any:
        record, sent = in_english(backend, **arguments)
        return record, {**sent, "locale": locales.get(arguments["user_id"], sent["locale"])}

    with patch.object(interactions, "base_payload", payload):
        yield


@contextmanager
def quick_settling() -> Iterator[None]:
    """Look for the end of the bot's work every millisecond rather than every fifty."""
    defaults = simcord.Env._settle_internal.__kwdefaults__
    assert defaults
    with patch.dict(defaults, idle=0.001):
        yield


@contextmanager
def no_waiting_for_timers() -> Iterator[None]:
    """Count the bot as settled during its pauses.

    SimCord sits out any timer due within five seconds, so after a click the page would
    freeze while the computers took their turns, and then show only the last of them.
    """
    is_parked = _settlement._callback_is_parked

    def parked(state: Any, record: Any, deadline: float) -> bool:
        return is_parked(state, record, min(deadline, state.loop.time() + 0.2))

    with patch("simcord.env._callback_is_parked", parked):
        yield


def set_clock(env: simcord.Env, now: datetime) -> None:
    """SimCord's calendar begins on a fixed day, which would put matches in the wrong season."""
    env.backend.advance_clock(max(0, (now - env.now()).total_seconds()))


async def keep_pages_current(preview: Any) -> None:
    """Show in each open page what the bot does by its timers, until cancelled.

    `preview.refresh()` will not do: a click on a page that was republished a moment ago is
    dropped, so a page is republished only when the bot has changed something since.
    """
    env, publish = preview.env, preview._publish
    shown: dict[str, int] = {}

    def noting(page: Any, **arguments: Any) -> None:
        shown[page.id] = len(env.http_requests)
        publish(page, **arguments)

    with patch.object(preview, "_publish", noting):
        while True:
            await asyncio.sleep(0.1)
            if env._operation_task or env._advancing:
                continue
            preview._advance_presentation_time()
            for page in list(preview._pages.values()):
                unseen = env.http_requests[shown.get(page.id, 0) :]
                if any(request.method != "GET" for request in unseen):
                    noting(page, reason="refresh")
