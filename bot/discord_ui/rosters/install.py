"""Attaching this feature to the client."""

from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.rosters import routes
from bot.discord_ui.rosters.commands import RosterCommands
from bot.discord_ui.rosters.finding import Finding
from bot.discord_ui.rosters.importing import Importing
from bot.discord_ui.rosters.keeping import Keeping
from bot.discord_ui.rosters.preview_sweeper import PreviewSweeper
from bot.discord_ui.routes import ADD_BIRTHDAYS


def install(client: Client, emojis: Emojis) -> None:
    database, add = client.database, client.router.add
    sweeper = PreviewSweeper(database)
    keeping, finding, importing = Keeping(database), Finding(database), Importing(database, sweeper)
    client.groups["toyon"].add_command(RosterCommands(keeping, finding, importing))
    client.while_running(sweeper.running)

    add(routes.LIST, keeping.show_list)
    add(routes.CLEAR, keeping.clear)
    add(routes.KEEP, keeping.keep)

    add(routes.FIND, finding.find)
    add(routes.FOUND, finding.found)
    add(routes.SEARCH, finding.search)
    add(routes.SEARCHED, finding.searched)
    add(routes.EDIT, finding.edit)
    add(routes.EDITED, finding.edited)
    add(routes.SWAP, finding.swap)
    add(routes.RANDOM, finding.pick_at_random)

    add(ADD_BIRTHDAYS, importing.paste)
    add(routes.PASTED, importing.pasted)
    add(routes.COLUMN, importing.column)
    add(routes.PREVIEW, importing.preview)
    add(routes.IMPORT, importing.confirm)
    add(routes.CANCEL, importing.cancel)
