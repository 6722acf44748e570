"""The bot, a simulated server with its players and guests, and the page that shows them."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord.preview import Preview

from bot.coach.analysis import Analysis
from bot.demo import simcord_internals
from bot.demo.following import Following
from bot.demo.guests import Guests
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.kit.text import lines
from bot.locales import Language
from bot.settings import Settings
from bot.wiring import create_client

PLAYERS, GUESTS = 3, 5
SETTLE_TIMEOUT = 30
"""Seconds that the bot may take over one click: the first hard computer has a process to start."""


@dataclass(frozen=True)
class Demo:
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    preview: Preview


@asynccontextmanager
async def demo(settings: Settings, _: Language, port: int | None = None) -> AsyncIterator[Demo]:
    emojis = Emojis()
    client = create_client(settings, emojis)
    env = simcord.Env(client, settle_timeout=SETTLE_TIMEOUT, check_errors=False)
    # Made before the clock is set, these get the same ids every time, and so find their data.
    guild = env.create_guild("Kinotoyon")
    channel = guild.create_text_channel(_("card-table"))
    owner = guild.create_role("Owner", permissions=discord.Permissions(manage_guild=True))
    players = [
        guild.add_member(env.create_user(_("Player {n}", n=n)), roles=[owner] if n == 1 else [])
        for n in range(1, PLAYERS + 1)
    ]
    guests = [guild.add_member(env.create_user(_("Guest {n}", n=n + 1))) for n in range(GUESTS)]
    env.backend.bot_user.name = "Kinotoyon"
    simcord_internals.set_clock(env, datetime.now(UTC))
    locale = "en-US" if _.code == "en" else _.code

    async with AsyncExitStack() as stack:
        stack.enter_context(simcord_internals.user_locales({p.id: locale for p in players}))
        stack.enter_context(simcord_internals.quick_settling())
        stack.enter_context(simcord_internals.no_waiting_for_timers())
        stack.enter_context(simcord_internals.livelier_page())
        stack.enter_context(_no_waiting_for_reviews(env))
        await stack.enter_async_context(client.database.opened())
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(client.close)
        stack.enter_context(env.time_context())
        await emojis.upload(client)
        await guild.create_webhook(channel, _("Demo")).send(_welcome(_))
        preview = await stack.enter_async_context(
            env.preview(
                channel,
                viewers=players,
                layout="channel",
                locale=locale,
                assets=emojis.assets(),
                port=port,
            )
        )
        following = Following(client.tables, guild.id, channel.id, settings.pause_scale)
        pages = simcord_internals.LivePages(preview, following.channel_of)
        for job in (pages.run(), Guests(client, channel, guests).run()):
            stack.callback(asyncio.create_task(job).cancel)
        yield Demo(env, channel, players, preview)


@contextmanager
def _no_waiting_for_reviews(env: simcord.Env) -> Iterator[None]:
    """Otherwise the page would freeze until a review was done, and show none of its progress."""
    review = Analysis.review

    async def in_the_background(analysis: Analysis) -> Any:
        return await env.external_wait(review(analysis), reason="a review")

    with patch.object(Analysis, "review", in_the_background):
        yield


def _welcome(_: Language) -> str:
    return lines(
        _(
            "This is the real bot on a simulated Discord. Type `/kinotake start`, `/toyon start` "
            "or `/help` below, pick it from the list, and press ➤. Computers fill the empty seats, "
            "or switch player with **Viewing as**."
        ),
        _(
            "With `/tournament create`, five computer guests sign up beside you, and this page "
            "follows you to your table's thread and back."
        ),
    )
