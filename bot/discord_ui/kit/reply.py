"""Answering one interaction, always within Discord's three seconds."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial, singledispatch
from typing import Any

import aiohttp
import discord

from bot import metrics
from bot.background import traced
from bot.discord_ui.kit import errors, http, raw_requests
from bot.discord_ui.kit.labels import fit_form
from bot.discord_ui.kit.refused_art import send_or_use_text
from bot.discord_ui.kit.screen import Control, Screen, controls, screen
from bot.locales import Language, language
from bot.storage.database import StorageError

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""How many seconds an answer may take before the interaction is deferred."""
RETRY_FOR = 2
"""Seconds within which a retry can still meet Discord's three-second deadline."""


class Problem(Exception):
    """Something that the user can put right. Its text, already translated, is shown privately."""


@singledispatch
def in_words(error: BaseException, _: Language) -> str | None:
    """The text that explains a refusal, or None. Each feature registers its refusals here."""
    return str(error) if isinstance(error, Problem) else None


def server_id(interaction: discord.Interaction[Any]) -> int | None:
    """The server's id, or None in a DM and in a server where only the user installed the app."""
    # `is_user_integration` would miss a click on a message that another user's install posted.
    guild_id = interaction.guild_id
    if guild_id and (interaction.is_guild_integration() or interaction.client.get_guild(guild_id)):
        return guild_id
    return None


_answering: set[asyncio.Task[Any] | None] = set()


async def finish_answering() -> None:
    """Wait for the handlers that are running, for as long as Discord would."""
    if running := {task for task in asyncio.all_tasks() if task in _answering}:
        await asyncio.wait(running, timeout=3)


class Reply:
    """The answer to an interaction. Its methods work the same before and after a deferral."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.language = language(interaction.locale.value)
        self.original_id: int | None = None
        """The message that Discord calls this interaction's original response."""
        clicked = interaction.message
        self.clicked_id = clicked.id if clicked else None
        self.on_private_message = bool(clicked and clicked.flags.ephemeral)
        """Whether the click was on a message that only this user sees."""
        self._arrived = time.perf_counter()
        self._acknowledged = False
        self._thinking = False
        self._one_at_a_time = asyncio.Lock()
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer_now)

    @property
    def server_id(self) -> int | None:
        return server_id(self.interaction)

    @property
    def is_in_own_dm(self) -> bool:
        """Whether this is the user's DM with the bot, where nobody else sees any message."""
        return self.interaction.context.dm_channel

    @property
    def guild_id(self) -> int:
        return self.require_server()

    def require_server(self) -> int:
        """The server's id. Where `server_id` is None, the user is told that this needs one."""
        if (guild_id := self.server_id) is None:
            _ = self.language
            raise Problem(_("This only works in a server that I have been added to."))
        return guild_id

    @property
    def data(self) -> dict[str, Any]:
        """What was sent: a `custom_id`, with a menu's values or a form's components."""
        return dict(self.interaction.data or {})

    @property
    def values(self) -> list[str]:
        return list(self.data.get("values", ()))

    @property
    def controls(self) -> dict[str, Control]:
        """The buttons and menus of the message that was clicked, by `custom_id`."""
        message = self.interaction.message
        return controls(message) if message else {}

    @property
    def is_acknowledged(self) -> bool:
        return self._acknowledged

    @property
    def is_thinking(self) -> bool:
        """Whether Discord is showing a private "thinking…", which a first follow-up replaces."""
        return self._thinking

    @property
    def may_attach(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    @asynccontextmanager
    async def answering(self) -> AsyncIterator[None]:
        """Run a handler. However it ends, the interaction is answered."""
        _answering.add(task := asyncio.current_task())
        try:
            yield
            await self.acknowledge()
        except Exception as error:
            await self.explain(error)
        finally:
            _answering.discard(task)

    async def privately(self, shown: Screen | str, *, stays_in_dm: bool = False) -> int:
        """Send a new message that only this user sees, and give its id.

        Such a message is gone once Discord is reloaded. With `stays_in_dm`, the user's DM with the
        bot gets an ordinary message instead.
        """
        ephemeral = not (stays_in_dm and self.is_in_own_dm)
        shown = screen(shown) if isinstance(shown, str) else shown
        async with self._one_at_a_time:
            if await self._send_first(shown, ephemeral=ephemeral):
                assert self.original_id
                return self.original_id
            if self._thinking:
                return await self._edit(shown)
            return await self._follow_up(shown, ephemeral=ephemeral)

    async def publicly(self, shown: Screen) -> int:
        """Send a new message to the channel, and give its id."""
        async with self._one_at_a_time:
            if await self._send_first(shown, ephemeral=False):
                assert self.original_id
                return self.original_id
            if not self._thinking:
                return await self._post(shown)
            # A deferral is private, and a first follow-up would take its place and stay private.
            await self._edit(screen("…"))
            message_id = await self._post(shown)
            with suppress(*errors.FAILURES):
                await self.interaction.delete_original_response()
            return message_id

    async def update(self, shown: Screen) -> None:
        """Replace the message that was clicked, or else the one that answered the command.

        A public message is replaced only if it has a button of the clicked route. Otherwise a
        forged click could overwrite any message, such as a table's board.
        """
        if self.clicked_id and not self.on_private_message and not self._has_clicked_route():
            await self.privately(shown)
            return
        async with self._one_at_a_time:
            if self.clicked_id is None:
                done = await self._send_first(shown, ephemeral=True)
            else:
                edit = partial(raw_requests.answer_by_editing, self.interaction)
                done = await self._first(lambda: send_or_use_text(shown, edit))
            if not done:
                await self._edit(shown)

    async def update_privately(self, shown: Screen) -> None:
        """Replace the clicked message if it is private, and otherwise send a private message."""
        await (self.update if self.on_private_message else self.privately)(shown)

    async def form(self, modal: discord.ui.Modal) -> bool:
        """Open a form. False if the interaction was already answered, which rules out a form."""
        fit_form(modal)
        modal.stop()  # the router takes the submission, even after a restart
        async with self._one_at_a_time:
            return await self._first(lambda: self.interaction.response.send_modal(modal))

    async def acknowledge(self) -> None:
        """Tell Discord that the interaction arrived, if nothing has yet, and show nothing."""
        async with self._one_at_a_time:
            # Check before reading `interaction.response`, which makes a reference cycle.
            if self._acknowledged:
                return
            thinking, defer = self.clicked_id is None, self.interaction.response.defer
            if await self._first(lambda: defer(ephemeral=True, thinking=thinking)):
                self._thinking = thinking

    async def explain(self, error: BaseException) -> None:
        """Tell the user why their request came to nothing."""
        _, guild_id = self.language, self.server_id
        text = _("Something went wrong on my side. Please try again.")
        if reason := in_words(error, _):
            text = reason
        elif isinstance(error, StorageError):
            log.error("The database failed a request: %s (server %s)", error, guild_id)
            text = _(
                "I couldn't reach my database, so nothing changed. Please try again in a moment."
            )
        elif isinstance(error, errors.FAILURES):
            errors.report(error, f"answer in server {guild_id}")
            text = _("Discord didn't take my answer. Please check whether it worked.")
        else:
            log.error("A request failed (server %s): %s", guild_id, traced(error))
        try:
            await self.privately(text)
        except errors.FAILURES as failure:
            errors.report(failure, f"explain a failure in server {guild_id}")

    def _has_clicked_route(self) -> bool:
        route = self.data["custom_id"].partition(":")[0]
        return any(custom_id.partition(":")[0] == route for custom_id in self.controls)

    async def _first(self, respond: Callable[[], Awaitable[Any]]) -> bool:
        """Give the initial response. False if the interaction already had its initial response."""
        if self._acknowledged:
            return False
        self._timer.cancel()
        try:
            with http.urgent(RETRY_FOR):
                try:
                    response = await respond()
                except aiohttp.ClientConnectionError:  # discord.py retries only after a 5xx
                    response = await respond()
        except discord.HTTPException as error:
            # A request that discord.py retried can find that its first try got through.
            if error.code != errors.ALREADY_ACKNOWLEDGED:
                raise
            errors.count(error)
            self._acknowledged = True
            return False
        self._acknowledged = True
        metrics.CLICK_LATENCY.observe(time.perf_counter() - self._arrived)
        self.original_id = getattr(response, "message_id", None) or self.clicked_id
        return True

    async def _send_first(self, shown: Screen, *, ephemeral: bool) -> bool:
        send = partial(self.interaction.response.send_message, ephemeral=ephemeral)
        return await self._first(lambda: send_or_use_text(shown, lambda s: send(**s.to_discord())))

    def _defer_now(self) -> None:
        async def defer() -> None:
            with suppress(*errors.FAILURES):  # the answer itself will report a dead token
                await self.acknowledge()

        self._deferral = asyncio.create_task(defer())

    async def _edit(self, shown: Screen) -> int:
        edit = self.interaction.edit_original_response
        message = await send_or_use_text(shown, lambda s: edit(**s.to_discord(editing=True)))
        self._thinking, self.original_id = False, message.id
        return message.id

    async def _post(self, shown: Screen) -> int:
        """Post a public follow-up or, if Discord refuses the follow-up, post as the bot."""
        try:
            return await self._follow_up(shown, ephemeral=False)
        except discord.HTTPException as error:
            channel_id = self.interaction.channel_id
            # The bot's own token is refused wherever only the user has installed the app.
            may_post = self.server_id or self.is_in_own_dm
            if error.code not in errors.NO_FOLLOW_UP or not (channel_id and may_post):
                raise
            errors.count(error)
        channel = self.interaction.client.get_partial_messageable(channel_id)
        message: discord.Message = await channel.send(**shown.to_discord())
        return message.id

    async def _follow_up(self, shown: Screen, *, ephemeral: bool) -> int:
        send = self.interaction.followup.send
        message = await send_or_use_text(
            shown, lambda s: send(**s.to_discord(), ephemeral=ephemeral, wait=True)
        )
        return message.id
