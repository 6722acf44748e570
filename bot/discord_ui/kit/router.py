"""One router for every click and form.

Everything that the router needs is in the `custom_id`, so buttons outlive a restart and take no
memory.
"""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

import discord
from babel.lists import format_list

from bot.discord_ui.kit.backlog import Backlog
from bot.discord_ui.kit.reply import Problem, Reply
from bot.locales import Language

Parts = TypeVarTuple("Parts")
Owner = TypeVar("Owner")
Handler = Callable[..., Awaitable[None]]
Method = Callable[[Owner, Reply, *Parts], Awaitable[None]]
Watcher = Callable[[discord.Interaction[Any]], None]

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_COLON = "\ue03a"
"""A private-use character that stands for ":" in a `custom_id`, whose parts colons divide."""


def escaped(text: str) -> str:
    """Make a user's text safe as a part of a `custom_id`. The handler gets the original text."""
    return text.replace(":", _COLON)


class Route(Generic[*Parts]):
    """A kind of `custom_id`: a name, and the types of the values that follow it.

    Changing the name or the number of values retires the buttons on messages already sent, so do it
    only for a reason. Keep no handler for the old form: the router answers an unknown id with the
    command to use instead.
    """

    def __init__(self, name: str, *readers: Callable[[str], object]) -> None:
        self.name = name
        self.key = name, len(readers)
        self._readers = readers
        self._template = name + ":%s" * len(readers)

    def __call__(self, *parts: *Parts) -> str:
        return self._template % parts

    def handler(self, method: Method[Owner, *Parts]) -> Method[Owner, *Parts]:
        """Decorates the method that takes this route's clicks, with their values."""
        vars(method)["route"] = self
        return method

    def match(self, custom_id: str) -> tuple[*Parts] | None:
        """The values in a `custom_id` that the bot wrote, or None if the id is of another route."""
        name, *parts = custom_id.split(":")
        return (
            cast(tuple[*Parts], tuple(self.read(parts))) if (name, len(parts)) == self.key else None
        )

    def read(self, parts: list[str]) -> list[object]:
        values = [
            read(part.replace(_COLON, ":")) for read, part in zip(self._readers, parts, strict=True)
        ]
        if any(isinstance(value, int) and value.bit_length() > 63 for value in values):
            raise ValueError("too large for the database")
        return values


class Outdated(Exception):
    """The `custom_id` names nothing that this user can act on. Anyone can forge one.

    The router answers with the command to use instead.
    """


class Router:
    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog
        self._routes: dict[tuple[str, int], tuple[Route[*tuple[Any, ...]], Handler]] = {}
        self._commands: dict[str, Sequence[str]] = {}
        self._watchers: list[Watcher] = []

    def add(self, handlers: object) -> None:
        for _, method in inspect.getmembers(handlers, inspect.ismethod):
            if route := getattr(method, "route", None):
                if route.key in self._routes:
                    raise ValueError(f"two routes are named {route.name}")
                self._routes[route.key] = (route, method)

    def refer(self, *words: str, to: str | Sequence[str]) -> None:
        """Name the command to use when a `custom_id` that begins with one of the words fails."""
        self._commands |= dict.fromkeys(words, [to] if isinstance(to, str) else to)

    def watch(self, watcher: Watcher) -> None:
        """Show every interaction to a quick function. A listener would cost a task each time."""
        self._watchers.append(watcher)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        for watcher in self._watchers:
            watcher(interaction)
        if interaction.type not in _ROUTED:
            return
        reply = Reply(interaction)
        name, *parts = reply.data.get("custom_id", "").split(":")
        async with reply.answering():
            try:
                with self._backlog.admitting(reply):
                    await self._dispatch(reply, name, parts)
            except Outdated:
                raise Problem(self._referral(name, reply.language)) from None

    async def _dispatch(self, reply: Reply, name: str, parts: list[str]) -> None:
        try:
            route, handler = self._routes[name, len(parts)]
            values = route.read(parts)
        except (KeyError, ValueError):
            raise Outdated from None
        await handler(reply, *values)

    def _referral(self, name: str, _: Language) -> str:
        commands = self._commands.get(name.partition(".")[0], ("/help",))
        either = format_list([f"`{command}`" for command in commands], "or", _.code)
        return _("That no longer works. Use {command} instead.", command=either)
