"""Attaching this feature to the client."""

from bot.discord_ui.client import Client
from bot.discord_ui.rosters import forms, routes
from bot.discord_ui.rosters.import_handlers import ImportHandlers
from bot.discord_ui.rosters.list_handlers import ListHandlers
from bot.discord_ui.rosters.preview_sweeper import PreviewSweeper
from bot.discord_ui.rosters.search_handlers import SearchHandlers
from bot.discord_ui.routes import ADD_BIRTHDAYS
from bot.locales import N_


def install(client: Client) -> None:
    database, add = client.database, client.router.add
    sweeper = PreviewSweeper(database)
    listing, searching = ListHandlers(database), SearchHandlers(database)
    importing = ImportHandlers(database, sweeper)
    client.add_group("roster", N_("Your private list of birthdays"), under="toyon")
    client.add_commands(listing, importing, searching, under="roster")
    client.while_running(sweeper.running)

    add(routes.LIST, listing.show_list)
    add(routes.CLEAR, listing.confirm_clear)
    add(routes.KEEP, listing.keep)

    add(routes.FIND, searching.find)
    add(routes.FOUND, searching.found)
    add(routes.SEARCH, forms.open_search)
    add(routes.SEARCHED, searching.searched)
    add(routes.EDIT, searching.open_form)
    add(routes.EDITED, searching.edited)
    add(routes.SWAP, searching.swap)
    add(routes.RANDOM, searching.pick_at_random)

    add(ADD_BIRTHDAYS, forms.open_paste)
    add(routes.PASTED, importing.pasted)
    add(routes.COLUMN, importing.column)
    add(routes.PREVIEW, importing.preview)
    add(routes.IMPORT, importing.confirm)
    add(routes.CANCEL, importing.cancel)
