"""Attaching this feature to the client."""

from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.league import history, leaderboard, privacy, seasons, settings, stats
from bot.discord_ui.league.steward import Steward


def install(client: Client, emojis: Emojis) -> None:
    steward = Steward(client)
    client.while_running(steward.running)
    for event in ("on_ready", "on_guild_join", "on_guild_available", "on_guild_remove"):
        client.add_listener(steward.notice, event)
    client.add_listener(steward.on_interaction)
    leaderboard.install(client)
    seasons.install(client, steward)
    stats.install(client)
    history.install(client, emojis)
    settings.install(client, steward)
    privacy.install(client)
