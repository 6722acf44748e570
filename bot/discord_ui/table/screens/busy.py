"""The answers to a user who asks for a table in a channel that already has a table."""

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.wanted import Wanted
from bot.discord_ui.kit.screen import RED, Button, Screen, row, screen
from bot.discord_ui.kit.text import countdown, lines, plain
from bot.discord_ui.routes import CANCEL
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens.notices import outcome, standings
from bot.discord_ui.table.screens.players import names
from bot.locales import Language
from bot.tables.table import Closing
from bot.tables.view import TableView


def thread_button(wanted: Wanted, _: Language) -> Button:
    return Button(_("Open in a thread"), routes.IN_A_THREAD(*wanted.parts))


def taken(link: str, thread: Button | None, _: Language) -> Screen:
    return screen(_("This channel already has a table: {link}", link=link), row(thread))


def not_yours_to_end(link: str, thread: Button | None, why: str, _: Language) -> Screen:
    return screen(lines(_("This channel already has a table: {link}", link=link), why), row(thread))


def protected(paused: TableView, link: str, thread: Button | None, _: Language) -> Screen:
    assert paused.pause
    until = _(
        "For now only its last player or a moderator can replace it. Anyone can {when}.",
        when=countdown(paused.pause.anyone_replaces_at),
    )
    return screen(lines(_paused_match(paused, link, _), until), row(thread))


def confirm_replacing(
    ended: TableView, link: str, confirming_id: str, thread: Button | None, _: Language
) -> Screen:
    """`ended` is the channel's table as it would be once closed."""
    heading = lines("### " + _("End the paused match?"), _paused_match(ended, link, _))
    if ended.closing is Closing.STOPPED:
        heading = "### " + _("That would end the match")
    return screen(
        lines(heading, standings(ended, _), outcome(ended, _)),
        row(
            Button(_("End it and open mine"), confirming_id, RED),
            Button(_("Cancel"), CANCEL()),
        ),
        row(thread),
    )


def _paused_match(view: TableView, link: str, _: Language) -> str:
    people = (name for name, p in zip(names(view, _), view.players, strict=True) if p.user_id)
    return _(
        "A match of {game} is paused in this channel, played by {names}: {link}",
        names=_(", ").join(f"**{plain(name)}**" for name in people),
        game=GAME_UIS[view.terms.game].title(_),
        link=link,
    )
