"""/settings."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.discord_ui.games.terms import CLOCKS
from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated, Route
from bot.discord_ui.kit.screen import MOST_CHOICES, Choice, Menu, Screen, screen
from bot.discord_ui.kit.text import clip, lines, plain, small
from bot.discord_ui.kit.tree import command
from bot.discord_ui.league import time_zones, words
from bot.discord_ui.league.access import chosen, managed_guild
from bot.discord_ui.league.scheduler import LeagueScheduler
from bot.league.periods import SeasonLength
from bot.league.seasons import change_settings
from bot.league.servers import ServerSettings, lock_server, server_settings
from bot.locales import N_, NAMES, Language, language
from bot.storage.database import Database
from bot.storage.models.league import Season

CHANGE: Route[str] = Route("settings", str)

_STARTERS = "starter"
_OPTIONS: Mapping[str, Mapping[str, str]] = {
    "language": {_STARTERS: N_("The starter's language"), **NAMES},
    "season_length": {
        SeasonLength.QUARTERLY: N_("Quarterly"),
        SeasonLength.MONTHLY: N_("Monthly"),
        SeasonLength.MANUAL: N_("Manual: until /season end"),
    },
    "clock": {clock.value: text for clock, text in CLOCKS.items()},
}


class SettingsHandlers(Handlers):
    def __init__(self, database: Database, scheduler: LeagueScheduler) -> None:
        super().__init__(database)
        self._scheduler = scheduler

    @command(N_("Language, time zone, seasons and clock (Manage Server)"))
    @app_commands.describe(time_zone=N_("Set a time zone that is not in the menu"))
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, reply: Reply, time_zone: str | None = None) -> None:
        managed_guild(reply)
        changes = {"time_zone": await _zone(time_zone, reply.language)} if time_zone else {}
        await self._apply(reply, changes)

    @settings.autocomplete("time_zone")
    async def zones(
        self, interaction: discord.Interaction[Any], typed: str
    ) -> list[app_commands.Choice[str]]:
        _ = language(interaction.locale.value)
        found = (await asyncio.to_thread(time_zones.resembling, typed))[:MOST_CHOICES]
        return [app_commands.Choice(name=_zone_label(zone, _), value=zone) for zone in found]

    @CHANGE.handler
    async def change(self, reply: Reply, setting: str) -> None:
        managed_guild(reply)
        picked = chosen(reply)
        value: object
        if setting == "time_zone":
            value = await _zone(picked, reply.language)
        elif picked not in _OPTIONS.get(setting, ()):
            raise Outdated
        elif setting == "season_length":
            value = SeasonLength(picked)
        else:
            value = None if picked == _STARTERS else picked
        await self._apply(reply, {setting: value})

    async def _apply(self, reply: Reply, changes: Mapping[str, Any]) -> None:
        async with self._database.write() as session:
            await lock_server(session, reply.guild_id)  # or two managers could undo each other
            settings = replace(await server_settings(session, reply.guild_id), **changes)
            season = await change_settings(session, reply.guild_id, settings, utcnow())
        if changes:
            self._scheduler.wake()
        await reply.update(_settings_screen(settings, season, bool(changes), reply.language))


async def _zone(typed: str, _: Language) -> ZoneInfo:
    # The first look-up reads every zone's file.
    if zone := await asyncio.to_thread(time_zones.named, typed):
        return zone
    raise Problem(
        _(
            "I don't know the time zone “{text}”. Try a big city, such as Tokyo or New York, "
            "and pick one of the suggestions.",
            text=plain(clip(typed, 50)),
        )
    )


def _settings_screen(settings: ServerSettings, season: Season, saved: bool, _: Language) -> Screen:
    zone = settings.time_zone.key
    zones = tuple(
        Choice(_zone_label(name, _), name, chosen=name == zone)
        for name in dict.fromkeys((zone, *time_zones.COMMON))
    )
    return screen(
        lines(
            "## ⚙️ " + _("Server settings"),
            "✅ " + _("Saved.") if saved else small(_("Each choice is saved at once.")),
        ),
        _bold(_("Language of public messages")),
        _menu("language", settings.language or _STARTERS, _),
        _bold(_("Default clock")),
        _menu("clock", settings.clock or "normal", _),
        lines(
            _bold(_("Season length")),
            small(f"{words.season_name(season, _)} · {words.season_end(season, _)}"),
        ),
        _menu("season_length", settings.season_length, _),
        lines(
            _bold(_("Time zone")),
            small(_("Seasons change at midnight here. For any other, use `/settings time_zone`.")),
        ),
        Menu(CHANGE("time_zone"), _("Time zone"), zones),
    )


def _menu(setting: str, current: str, _: Language) -> Menu:
    options = _OPTIONS[setting]
    choices = tuple(
        Choice(_(text), value, chosen=value == current) for value, text in options.items()
    )
    return Menu(CHANGE(setting), _(options[current]), choices)


def _bold(text: str) -> str:
    return f"**{text}**"


def _zone_label(zone: str, _: Language) -> str:
    city = time_zones.city(zone, _.code)
    return zone if city in zone.replace("_", " ") else f"{zone} · {city}"
