"""The handlers of `/leaderboard`, and the matching of a typed season name."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.handlers import Handlers, public_language
from bot.discord_ui.kit.inputs import chosen
from bot.discord_ui.kit.labels import suggestion
from bot.discord_ui.kit.reply import Problem, Reply, server_id
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import MOST_CHOICES, Screen
from bot.discord_ui.kit.text import clip, plain
from bot.discord_ui.kit.tree import command, server_only
from bot.discord_ui.league import leaderboard_screens as screens
from bot.discord_ui.league.access import open_season
from bot.discord_ui.league.words import season_label
from bot.league import boards
from bot.league.counting import is_recounting
from bot.league.seasons import all_seasons
from bot.locales import CODES, N_, Language, language
from bot.rules import GAMES
from bot.storage.models.league import Season

Draw = Callable[[Language], Screen]

_GAMES = [app_commands.Choice(name=game.name, value=name) for name, game in GAME_UIS.items()]


class LeaderboardHandlers(Handlers):
    @server_only
    @command(N_("See who is on top this season"))
    @app_commands.describe(
        game=N_("Only this game (default: both)"),
        season=N_("A past season (default: the current one)"),
    )
    @app_commands.choices(game=_GAMES)
    async def leaderboard(
        self, reply: Reply, game: str | None = None, season: str | None = None
    ) -> None:
        shown = await open_season(self._database, reply)
        _ = await public_language(self._database, reply)
        if season:
            async with self._database.read() as session:
                shown = _named(await all_seasons(session, reply.guild_id), season, reply.language)
        await reply.publicly((await self._overview(reply, shown, game))(_))

    @leaderboard.autocomplete("season")
    async def seasons(
        self, interaction: discord.Interaction[Any], typed: str
    ) -> list[app_commands.Choice[str]]:
        async with self._database.read() as session:
            found = _resembling(await all_seasons(session, server_id(interaction) or 0), typed)
        _ = language(interaction.locale.value)
        return [
            suggestion(season_label(season, _), f"#{season.number}")
            for season in found[:MOST_CHOICES]
        ]

    @screens.TURN.handler
    async def turn(
        self, reply: Reply, owner: int, number: int, game: str, board: str, page: int
    ) -> None:
        if game not in GAMES or board not in boards.BOARDS:
            raise Outdated
        season = await self._numbered(reply, number)
        async with self._database.read() as session:
            draw: Draw = partial(screens.recounting_screen, season)
            if not await is_recounting(session, season.guild_id, season.number):
                found = await boards.page(session, season, reply.user_id, game, board, page)
                draw = partial(screens.page_screen, season, found, page, reply.user_id)
        await self._answer(reply, owner, draw)

    @screens.SWITCH.handler
    async def switch(self, reply: Reply, owner: int, number: int) -> None:
        if chosen(reply) != screens.EVERYTHING:
            game, _colon, board = chosen(reply).partition(":")
            await self.turn(reply, owner, number, game, board, 0)
            return
        season = await self._numbered(reply, number)
        await self._answer(reply, owner, await self._overview(reply, season))

    @screens.FINAL.handler
    async def final(self, reply: Reply, number: int) -> None:
        draw = await self._overview(reply, await self._numbered(reply, number))
        await reply.privately(draw(reply.language))

    async def _overview(self, reply: Reply, season: Season, game: str | None = None) -> Draw:
        async with self._database.read() as session:
            if await is_recounting(session, season.guild_id, season.number):
                return partial(screens.recounting_screen, season)
            pages = await boards.overview(session, season, reply.user_id, game)
        return partial(screens.overview_screen, season, game, pages, reply.user_id)

    async def _answer(self, reply: Reply, owner: int, draw: Draw) -> None:
        """Update the board for the user who asked for it. Anyone else gets a private copy.

        A board shows its owner's row, so another user's click must not change it.
        """
        if reply.user_id != owner:
            await reply.privately(draw(reply.language))
        elif reply.on_private_message:
            await reply.update(draw(reply.language))
        else:
            await reply.update(draw(await public_language(self._database, reply)))

    async def _numbered(self, reply: Reply, number: int) -> Season:
        async with self._database.read() as session:
            season = await session.get(Season, (reply.guild_id, number))
        if season is None:
            raise Outdated
        return season


def _named(seasons: Sequence[Season], typed: str, _: Language) -> Season:
    """The season chosen from the suggestions, or else the only one that the text can mean."""
    wanted = _folded(typed)
    found = (
        [season for season in seasons if wanted == f"#{season.number}"]
        or [season for season in seasons if wanted in _names(season)]
        or [season for season in seasons if wanted == str(season.number)]
        or ([] if wanted.isdigit() and len(wanted) < 4 else _resembling(seasons, typed))
    )
    if len(found) == 1:
        return found[0]
    shown = plain(clip(typed, 50))
    if found:
        raise Problem(_("“{text}” fits several seasons. Pick one of the suggestions.", text=shown))
    raise Problem(_("There is no season “{text}” here. `/season list` has them all.", text=shown))


def _resembling(seasons: Sequence[Season], typed: str) -> list[Season]:
    wanted = _folded(typed)
    return [season for season in seasons if any(wanted in name for name in _names(season))]


def _names(season: Season) -> list[str]:
    """The names that match a season: its label in each language, and each half of the label.

    For example, the halves of "Season 3 · Nov 2026".
    """
    labels = [season_label(season, language(code)) for code in CODES]
    return [_folded(name) for label in labels for name in (label, *label.split("·"))]


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
