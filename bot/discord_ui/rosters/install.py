"""Attaching this feature to the client."""

from functools import partial

from bot.discord_ui.client import Client
from bot.discord_ui.rosters.editor import Editor
from bot.discord_ui.rosters.importing import Importer, ImportHandlers
from bot.discord_ui.rosters.list_handlers import ListHandlers
from bot.discord_ui.rosters.search_handlers import SearchHandlers
from bot.discord_ui.rosters.sharing import ShareHandlers
from bot.discord_ui.rosters.themes.changes import ThemeChanges
from bot.discord_ui.rosters.themes.handlers import ThemeHandlers
from bot.locales import N_
from bot.rosters import button_data, previews
from bot.storage.sweeping import sweep


def install(client: Client) -> None:
    database, toyon = client.database, client.game_groups["toyon"]
    erasing = partial(sweep, database, client.jobs.now)
    preview_sweeper = client.jobs.add(
        "the erasure of import previews",
        partial(erasing, previews.next_expiry, previews.discard_expired),
    )
    button_sweeper = client.jobs.add(
        "the erasure of buttons' data",
        partial(erasing, button_data.next_expiry, button_data.discard_expired),
    )
    importer, changes = Importer(database, preview_sweeper), ThemeChanges(database, client.tables)
    editor = Editor(database, changes, button_sweeper)
    client.add_handlers(
        ListHandlers(database),
        ShareHandlers(database, importer, changes, button_sweeper),
        ImportHandlers(database, importer, changes),
        SearchHandlers(database, editor),
        editor,
        under=client.add_group("roster", N_("Your private list of birthdays"), under=toyon),
    )
    client.add_handlers(
        ThemeHandlers(database, importer, changes, editor),
        under=client.add_group(
            "theme", N_("Lists of birthdays that this server shares"), under=toyon
        ),
    )
    client.router.refer("roster", to="/toyon roster list")
    client.router.refer("share", to="/toyon roster share")
    client.router.refer("theme", to="/toyon theme list")
