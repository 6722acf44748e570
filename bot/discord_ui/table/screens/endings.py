"""What a user is told before a press of theirs ends a match."""

from bot.discord_ui.kit.screen import RED, Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain
from bot.discord_ui.routes import CANCEL
from bot.discord_ui.table.screens.players import names
from bot.locales import Language
from bot.tables.table import Status
from bot.tables.view import TableView


def confirm_ending(ended: TableView, confirming_id: str, _: Language) -> Screen:
    return screen(
        lines("### " + _("That would end the match"), outcome(ended, _)),
        row(Button(_("End the match"), confirming_id, RED), Button(_("Cancel"), CANCEL())),
    )


def outcome(ended: TableView, _: Language) -> str:
    """Say whether the match would be ranked. `ended` is the table as the press leaves it."""
    named = [plain(name) for name in names(ended, _)]
    last = _(", ").join(named[seat] for seat in ended.forfeits)
    if ended.status is Status.STOPPING:
        asked = (named[n] for n, one in enumerate(ended.players) if one.user_id in ended.undecided)
        return _(
            "It would be ranked as it stands only if {names} then agreed.",
            names=_(", ").join(asked),
        )
    if ended.ranked and last:
        return _("It would be ranked as it stands, with {names} placed last.", names=last)
    if ended.ranked:
        return _("It would be ranked as it stands.")
    forfeit = _("{names} would forfeit this table.", names=last)
    return lines(
        _("It would not be ranked."),
        forfeit if ended.terms.policy.scores_for_tournament and last else "",
    )
