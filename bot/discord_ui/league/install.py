"""Attaching this feature to the client."""

from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.league import history, leaderboard, privacy, seasons, settings, stats
from bot.discord_ui.league.scheduler import LeagueScheduler


def install(client: Client, emojis: Emojis) -> None:
    scheduler = LeagueScheduler(client)
    client.while_running(scheduler.running)
    for event in ("on_ready", "on_guild_join", "on_guild_available", "on_guild_remove"):
        client.add_listener(scheduler.notice, event)
    client.add_listener(scheduler.on_interaction)
    leaderboard.install(client)
    seasons.install(client, scheduler)
    stats.install(client)
    history.install(client, emojis)
    settings.install(client, scheduler)
    privacy.install(client)
