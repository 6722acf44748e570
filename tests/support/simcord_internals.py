"""Changes to SimCord's internals that only the tests and the benchmarks need."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import msgspec
import simcord
from simcord import components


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
