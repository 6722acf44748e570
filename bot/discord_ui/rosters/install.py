"""Attaching this feature to the client."""

from bot.discord_ui.client import Client
from bot.discord_ui.rosters import routes
from bot.discord_ui.rosters.commands import RosterCommands
from bot.discord_ui.rosters.import_handlers import ImportHandlers
from bot.discord_ui.rosters.list_handlers import ListHandlers
from bot.discord_ui.rosters.preview_sweeper import PreviewSweeper
from bot.discord_ui.rosters.search_handlers import SearchHandlers
from bot.discord_ui.routes import ADD_BIRTHDAYS


def install(client: Client) -> None:
    database, add = client.database, client.router.add
    sweeper = PreviewSweeper(database)
    listing, searching, importing = (
        ListHandlers(database),
        SearchHandlers(database),
        ImportHandlers(database, sweeper),
    )
    client.groups["toyon"].add_command(RosterCommands(listing, searching, importing))
    client.while_running(sweeper.running)

    add(routes.LIST, listing.show_list)
    add(routes.CLEAR, listing.clear)
    add(routes.KEEP, listing.keep)

    add(routes.FIND, searching.find)
    add(routes.FOUND, searching.found)
    add(routes.SEARCH, searching.search)
    add(routes.SEARCHED, searching.searched)
    add(routes.EDIT, searching.edit)
    add(routes.EDITED, searching.edited)
    add(routes.SWAP, searching.swap)
    add(routes.RANDOM, searching.pick_at_random)

    add(ADD_BIRTHDAYS, importing.paste)
    add(routes.PASTED, importing.pasted)
    add(routes.COLUMN, importing.column)
    add(routes.PREVIEW, importing.preview)
    add(routes.IMPORT, importing.confirm)
    add(routes.CANCEL, importing.cancel)
