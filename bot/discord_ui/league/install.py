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


def install(client: Client, emojis: Emojis) -> None:
    scheduler = LeagueScheduler(client)
    client.while_running(scheduler.running)
    for event in ("on_ready", "on_guild_join", "on_guild_available", "on_guild_remove"):
        client.add_listener(scheduler.notice, event)
    client.add_listener(scheduler.on_interaction)
    database, add = client.database, client.router.add
    boards, figures = LeaderboardHandlers(database), stats.StatsHandlers(database)
    history, seasons = HistoryHandlers(database, emojis), SeasonHandlers(database, scheduler)
    options, data = (
        settings.SettingsHandlers(database, scheduler),
        privacy.PrivacyHandlers(database),
    )
    for handlers in (boards, figures, history, options):
        client.add_commands(handlers)
    for group in (seasons, data):
        client.tree.add_command(group)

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
