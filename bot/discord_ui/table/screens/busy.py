"""What someone is told who asks for a table in a channel that has one."""

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.wanted import Wanted
from bot.discord_ui.kit.screen import GREEN, RED, Button, Screen, row, screen
from bot.discord_ui.kit.text import countdown, lines, plain
from bot.discord_ui.routes import CANCEL
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens.players import names
from bot.locales import Language
from bot.tables.view import TableView


def thread_button(wanted: Wanted, _: Language) -> Button:
    return Button(_("Open in a thread"), routes.IN_A_THREAD(*wanted.parts), GREEN)


def taken(link: str, thread: Button | None, _: Language) -> Screen:
    return screen(_("This channel already has a table: {link}", link=link), row(thread))


def protected(paused: TableView, link: str, thread: Button | None, _: Language) -> Screen:
    if paused.terms.in_tournament:  # nobody can ever replace it
        return taken(link, thread, _)
    assert paused.pause
    until = _(
        "For now only its last player or a moderator can replace it. Anyone can {when}.",
        when=countdown(paused.pause.anyone_replaces_at),
    )
    return screen(lines(_whose(paused, link, _), until), row(thread))


def confirm_replacing(
    ended: TableView, link: str, wanted: Wanted, thread: Button | None, _: Language
) -> Screen:
    """`ended` is the paused table as it would be once closed."""
    if ended.ranked and not ended.forfeits:
        outcome = _("It would be ranked as it stands.")
    elif ended.ranked:
        last = _(", ").join(plain(names(ended, _)[seat]) for seat in ended.forfeits)
        outcome = _("It would be ranked as it stands, with {names} placed last.", names=last)
    else:
        outcome = _("It would not be ranked.")
    return screen(
        lines("### " + _("End the paused match?"), _whose(ended, link, _), outcome),
        row(
            Button(_("End it and open mine"), routes.REPLACE(ended.id, *wanted.parts), RED),
            Button(_("Cancel"), CANCEL()),
        ),
        row(thread),
    )


def _whose(view: TableView, link: str, _: Language) -> str:
    people = (name for name, p in zip(names(view, _), view.players, strict=True) if p.user_id)
    return _(
        "A match of {game} is paused in this channel, played by {names}: {link}",
        names=_(", ").join(f"**{plain(name)}**" for name in people),
        game=GAME_UIS[view.terms.game].title(_),
        link=link,
    )
