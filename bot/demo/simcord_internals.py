"""All that the demo and the tests need of SimCord beyond its public interface.

SimCord's version is pinned for the sake of this file.
"""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import msgspec
import simcord
from simcord import _settlement, components, interactions
from simcord.backend import serializers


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
def quick_copying() -> Iterator[None]:
    """Copy components as JSON. SimCord copies each message's six times, with `deepcopy`."""

    def copied(value: object) -> Any:
        return msgspec.json.decode(msgspec.json.encode(value))

    with (
        patch("simcord.components.deepcopy", copied),
        patch("simcord.http.router.copy", SimpleNamespace(deepcopy=copied)),
    ):
        yield


@contextmanager
def unchecked_components() -> Iterator[None]:
    """Number a message's components without checking them, which is most of SimCord's work."""
    resolve = components.resolve_attachment_references

    def numbered(parts: list[dict[str, Any]], **_flags: int) -> list[dict[str, Any]]:
        if parts and "id" not in parts[0]:
            components._assign_ids(parts, set())
        return parts

    def resolved(parts: list[dict[str, Any]], files: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return resolve(parts, files) if files else parts

    with (
        patch.object(components, "validate_components", numbered),
        patch("simcord.http._helpers.resolve_attachment_references", resolved),
    ):
        yield


def send_click(
    env: simcord.Env, member: simcord.MemberActor, message: Any, custom_id: str
) -> simcord.InteractionResult:
    """Click without waiting for the bot, and without checking that the button exists."""
    stored = env.backend.get_message(message.channel_id, message.id)
    record, payload = interactions.base_payload(
        env.backend,
        type=3,
        channel_id=stored.channel_id,
        guild_id=member.guild.id,
        user_id=member.id,
        data={"custom_id": custom_id, "component_type": 2},
    )
    record.source_message_id = stored.id
    payload["message"] = dict(serializers.message_payload(env.backend, stored))
    env.backend.emit("INTERACTION_CREATE", payload)
    return simcord.InteractionResult(env, record)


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


@contextmanager
def virtual_time_only(env: simcord.Env) -> Iterator[None]:
    """Fire timers only when time is advanced. SimCord would also fire them by the wall clock."""
    schedule = simcord.Env._schedule_timer

    def off_the_wall_clock(timer: Any) -> None:
        if timer.real_handle and timer.when > env._virtual_time:
            timer.real_handle.cancel()

    def schedule_virtually(_: object, timer: Any, *arguments: Any, **options: Any) -> None:
        schedule(env, timer, *arguments, **options)
        off_the_wall_clock(timer)

    for timer in env._work.callbacks:
        off_the_wall_clock(timer)
    with patch.object(simcord.Env, "_schedule_timer", schedule_virtually):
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
