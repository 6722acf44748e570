"""Attaching this feature to the client."""

from functools import partial

from bot.discord_ui.client import Client
from bot.discord_ui.rosters.import_handlers import ImportHandlers
from bot.discord_ui.rosters.list_handlers import ListHandlers
from bot.discord_ui.rosters.previewer import Previewer
from bot.discord_ui.rosters.search_handlers import SearchHandlers
from bot.discord_ui.rosters.share_handlers import ShareHandlers
from bot.discord_ui.rosters.themes.command_handlers import ThemeCommandHandlers
from bot.discord_ui.rosters.themes.edit_handlers import ThemeEditHandlers
from bot.discord_ui.rosters.themes.editor import ThemeEditor
from bot.locales import N_
from bot.rosters import previews
from bot.storage.sweeping import sweep


def install(client: Client) -> None:
    database, toyon = client.database, client.game_groups["toyon"]
    sweeper = client.jobs.add(
        "the erasure of import previews",
        partial(sweep, database, client.jobs.now, previews.next_expiry, previews.discard_expired),
    )
    parts = database, Previewer(database, sweeper), ThemeEditor(database, client.tables)
    client.add_handlers(
        ListHandlers(database),
        ShareHandlers(*parts),
        ImportHandlers(*parts),
        SearchHandlers(database),
        under=client.add_group("roster", N_("Your private list of birthdays"), under=toyon),
    )
    client.add_handlers(
        ThemeCommandHandlers(*parts),
        ThemeEditHandlers(*parts),
        under=client.add_group(
            "theme", N_("Lists of birthdays that this server shares"), under=toyon
        ),
    )
    client.router.refer("roster", "share", to="/toyon roster list")
    client.router.refer("theme", to="/toyon theme list")
