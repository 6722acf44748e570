"""Attaching this feature to the client."""

from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.league import (
    history_screens,
    leaderboard_screens,
    privacy,
    replay_screen,
    season_screens,
    settings,
    stats,
)
from bot.discord_ui.league.history import HistoryHandlers
from bot.discord_ui.league.leaderboard import LeaderboardHandlers
from bot.discord_ui.league.scheduler import LeagueScheduler
from bot.discord_ui.league.seasons import SeasonHandlers
from bot.locales import N_


def install(client: Client, emojis: Emojis) -> None:
    scheduler = LeagueScheduler(client)
    client.while_running(scheduler.running)
    for event in ("on_ready", "on_guild_join", "on_guild_available", "on_guild_remove"):
        client.add_listener(scheduler.notice, event)
    client.add_listener(scheduler.on_interaction)
    database, add = client.database, client.router.add
    boards, figures = LeaderboardHandlers(database), stats.StatsHandlers(database)
    history, seasons = HistoryHandlers(database, emojis), SeasonHandlers(database, scheduler)
    options = settings.SettingsHandlers(database, scheduler)
    data = privacy.PrivacyHandlers(database)
    client.add_commands(boards, figures, history, options)
    client.add_group("season", N_("This server's seasons"))
    client.add_commands(seasons, under="season")
    client.add_group("privacy", N_("Your data"))
    client.add_commands(data, under="privacy")

    add(leaderboard_screens.TURN, boards.turn)
    add(leaderboard_screens.SWITCH, boards.switch)
    add(stats.SHOW, figures.show)
    add(history_screens.LIST, history.show_list)
    add(history_screens.FILTER, history.filter_list)
    add(history_screens.OPEN, history.open_match)
    add(history_screens.DOWNLOAD, history.download)
    add(replay_screen.MATCH, history.show_match)
    add(replay_screen.REPLAY, history.replay)
    add(replay_screen.JUMP, history.jump)
    add(season_screens.LIST, seasons.show_list)
    add(season_screens.END, seasons.confirm_end)
    add(season_screens.KEEP, seasons.keep)
    add(settings.CHANGE, options.change)
    add(privacy.DELETE, data.confirm_delete)
    add(privacy.KEEP, data.keep)
