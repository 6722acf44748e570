"""The mention that calls a table's players to its thread."""

from bot.discord_ui.kit.screen import GREEN, Button, Screen, row, screen
from bot.discord_ui.kit.text import plain
from bot.discord_ui.routes import READY
from bot.discord_ui.tournaments import words
from bot.locales import Language
from bot.tournaments.tournament import Tournament


def call(tournament: Tournament, index: int, _: Language) -> Screen:
    table, playing = tournament.open_tables[index], tournament.playing
    assert table.id
    user_ids = [tournament.entrants[n].user_id for n in table.players if n in playing]
    text = _(
        "{users} This is your table in **{name}** ({stage}). Press Ready to play.",
        users=" ".join(f"<@{user_id}>" for user_id in user_ids),
        name=plain(words.name_of(tournament, _)),
        stage=words.stage_name(tournament, len(tournament.stages), _),
    )
    return screen(text, row(Button(_("Ready"), READY(table.id), GREEN)), pings=user_ids)
