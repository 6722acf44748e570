"""Attaching this feature to the client."""

from bot.discord_ui.client import Client
from bot.discord_ui.rosters.import_handlers import ImportHandlers
from bot.discord_ui.rosters.list_handlers import ListHandlers
from bot.discord_ui.rosters.preview_sweeper import PreviewSweeper
from bot.discord_ui.rosters.search_handlers import SearchHandlers
from bot.locales import N_


def install(client: Client) -> None:
    database, toyon = client.database, client.game_groups["toyon"]
    sweeper = PreviewSweeper(database)
    client.while_running(sweeper.running)
    client.add_handlers(
        ListHandlers(database),
        ImportHandlers(database, sweeper),
        SearchHandlers(database),
        under=client.add_group("roster", N_("Your private list of birthdays"), under=toyon),
    )
