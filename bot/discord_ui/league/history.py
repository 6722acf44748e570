"""/history."""

import asyncio
from functools import partial
from typing import Any

import discord
from sqlalchemy.ext.asyncio import AsyncSession

from bot.art.charts import totals_chart
from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Download, screen
from bot.discord_ui.league import history_screens as screens
from bot.discord_ui.league import words
from bot.discord_ui.league.access import chosen_number
from bot.discord_ui.league.replay_screen import JUMP, MATCH, REPLAY, replay_screen
from bot.discord_ui.table.render_context import RenderContext
from bot.league.history import past_match, recent, record_of
from bot.league.record import encode
from bot.league.results import Result
from bot.locales import N_
from bot.storage.database import Database

_A_PAGE = 6


def install(client: Client, emojis: Emojis) -> None:
    database, add = client.database, client.router.add

    @client.tree.command(description=N_("See recent matches, their scores and replays"))
    async def history(interaction: discord.Interaction[Any]) -> None:
        await _list(database, Reply.to(interaction), 0, 0)

    add(screens.LIST, partial(_list, database))
    add(screens.FILTER, lambda reply, own: _list(database, reply, own, 0))
    add(screens.OPEN, lambda reply: _match(database, reply, chosen_number(reply), 0))
    add(MATCH, partial(_match, database))
    add(screens.DOWNLOAD, partial(_download, database))
    replay = partial(_replay, database, emojis)
    add(REPLAY, lambda reply, match, round_, step, _button: replay(reply, match, round_, step))
    add(JUMP, lambda reply, match: replay(reply, match, chosen_number(reply), 0))


async def _list(database: Database, reply: Reply, own: int, page: int) -> None:
    user_id = reply.user_id if own else None
    async with database.read() as session:
        results = await recent(
            session, reply.guild_id, user_id=user_id, skip=page * _A_PAGE, take=_A_PAGE + 1
        )
    has_more = len(results) > _A_PAGE
    await reply.update(screens.list_screen(results[:_A_PAGE], own, page, has_more, reply.language))


async def _match(database: Database, reply: Reply, match_id: int, page: int) -> None:
    async with database.read() as session:
        result = await _past(session, reply, match_id)
    points = [score.points for score in result.scores]
    drawn = len(points) > 1 and reply.may_attach
    chart = await asyncio.to_thread(totals_chart, points) if drawn else None
    await reply.update(screens.match_screen(result, page, chart, reply.language))


async def _replay(
    database: Database, emojis: Emojis, reply: Reply, match_id: int, round_: int, step: int
) -> None:
    async with database.read() as session:
        result = await _past(session, reply, match_id)
        record = await record_of(session, result)
    _ = reply.language
    context = RenderContext(_, words.seat_names(result.seats, _), emojis)
    await reply.update(replay_screen(match_id, record, round_, step, context))


async def _download(database: Database, reply: Reply, match_id: int) -> None:
    _ = reply.language
    if not reply.may_attach:
        raise Problem(_("I need the Attach Files permission in this channel to send a record."))
    async with database.read() as session:
        result = await _past(session, reply, match_id)
        record = await record_of(session, result)
    file = Download(f"{result.match.game}-{result.match.number}.json", encode(record))
    await reply.privately(screen(_("The record of this match, with every deal and move:"), file))


async def _past(session: AsyncSession, reply: Reply, match_id: int) -> Result:
    """A running match, or another server's, gets the same answer as one that never was."""
    result = await past_match(session, reply.guild_id, match_id)
    if result is None:
        raise Outdated
    return result
