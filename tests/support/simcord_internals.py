"""Changes to SimCord's internals that only the tests and the benchmarks need."""

import asyncio
from collections.abc import Container, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import msgspec
import simcord
from simcord import _settlement, components, interactions

SOON = 5
"""Seconds. After each action, SimCord waits for the bot's timers that are due within this time."""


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
def authorizing_owners(servers_without_app: Container[int]) -> Iterator[None]:
    """Say whose install each interaction in a server comes from, which SimCord leaves empty."""
    anonymous = interactions.base_payload

    def payload(backend: Any, **arguments: Any) -> Any:
        record, sent = anonymous(backend, **arguments)
        if record.guild_id in servers_without_app:
            sent["authorizing_integration_owners"] = {"1": str(record.user_id)}
        elif record.guild_id:
            sent["authorizing_integration_owners"] = {"0": str(record.guild_id)}
        return record, sent

    with patch.object(interactions, "base_payload", payload):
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


@contextmanager
def virtual_time_only(*, above: float) -> Iterator[None]:
    """Fire timers of over `above` seconds only when time is advanced.

    SimCord would also fire them by the wall clock. Enter this before the bot starts.
    """
    schedule = simcord.Env._schedule_timer

    def schedule_virtually(env: simcord.Env, timer: Any, *arguments: Any) -> None:
        if timer.when <= env._virtual_time + above:
            schedule(env, timer, *arguments)

    with patch.object(simcord.Env, "_schedule_timer", schedule_virtually):
        yield


@contextmanager
def skipping_short_waits() -> Iterator[None]:
    """Once the bot is idle, jump to each timer that SimCord would have waited for.

    So a slow machine cannot make a click's answer late or a time limit run out. Pauses of up to a
    second stay on the wall clock, because SimCord counts a task that queues behind one as busy.
    """
    settle = simcord.Env._settle_internal

    async def settle_and_skip(env: simcord.Env, **options: Any) -> None:
        horizon = env._virtual_time + SOON
        await settle(env, **options)
        while not env._advancing:
            due = _settlement._next_virtual_timer(env._settlement_state())
            if due is None or due >= horizon:
                return
            await env._advance_to(due, asyncio.get_running_loop().time() + env.settle_timeout)

    with virtual_time_only(above=1), patch.object(simcord.Env, "_settle_internal", settle_and_skip):
        yield
