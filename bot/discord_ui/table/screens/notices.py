"""Private answers to leaving, stopping and kicking, and the confirmation before a match ends."""

from bot.discord_ui.games.tournaments import WITHDRAW
from bot.discord_ui.kit.screen import RED, Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, pts, small
from bot.discord_ui.routes import CANCEL
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens.buttons import come_back_button
from bot.discord_ui.table.screens.kinds import wording
from bot.discord_ui.table.screens.players import names, own_last_place
from bot.discord_ui.table.screens.results import PLACES
from bot.league.results import final_places
from bot.locales import Language
from bot.tables.table import Status
from bot.tables.view import TableView


def left(view: TableView, _: Language) -> Screen:
    if view.status is Status.LOBBY and not view.terms.policy.has_host:
        return screen(
            _(
                "The computer will play your seat, and you score nothing at this table unless "
                "you press **Ready** and play after all."
            )
        )
    if view.game is None or view.status is Status.CLOSED:
        return screen(_("You have left the table."))
    is_paused = view.status is Status.PAUSED and not view.is_held
    if is_paused:
        text = _("You have left, and the table is paused until one of its players resumes it.")
    else:
        text = _("The computer has taken over your seat, with your cards and your points.")
    return screen(lines(text, _cost_of_leaving(view, _)), row(come_back_button(view, _, away=True)))


def _cost_of_leaving(view: TableView, _: Language) -> str | None:
    if view.seat == view.fixed_for and view.seat not in view.forfeits:
        is_short = view.terms.rated and not view.points
        return lines(
            _("🔒 You keep your points, and the others are placed last."),
            _("The match counts only once a round is finished.") if is_short else None,
        )
    warning = wording(view).cost_of_leaving(view, _)
    if placed_last := own_last_place(view, _):
        return lines(placed_last, warning if view.terms.policy.scores_for_tournament else None)
    return f"⚠️ {warning}" if warning else None


def confirm_walking_out(view: TableView, confirming_id: str, _: Language) -> Screen:
    costs_a_score = view.terms.policy.scores_for_tournament
    return screen(
        lines(
            "### " + _("Leave, and be placed last?"),
            _(
                "Leaving places you last, whatever your points. "
                "Coming back cancels that only if someone who stayed plays on with you."
            ),
            wording(view).cost_of_leaving(view, _) if costs_a_score else None,
        ),
        row(Button(_("Leave"), confirming_id, RED), Button(_("Stay"), CANCEL())),
    )


def confirm_leaving_final(view: TableView, _: Language) -> Screen:
    tournament_id = view.terms.tournament_id
    assert tournament_id
    return screen(
        lines(
            "### " + _("Leave the tournament?"),
            _("Your seat in the final is offered to the next player in the standings, if any."),
        ),
        row(Button(_("Leave"), WITHDRAW(tournament_id), RED), Button(_("Stay"), CANCEL())),
    )


def voted(view: TableView, _: Language) -> Screen:
    if view.ranked:
        return screen(_("The match has ended, and is ranked on the totals so far."))
    if view.status in (Status.CLOSED, Status.STOPPING):
        return screen(_("The match has been stopped.") if view.game else _("The lobby has closed."))
    if not any(player.wants_to_stop for player in view.players):
        return screen(_("Nobody is asking to stop any more."))
    # This message is never redrawn, so it must stay true after the vote is withdrawn.
    return screen(_("Your vote was counted. The table shows who is asking to stop now."))


def confirm_kick(view: TableView, confirming_id: str, name: str, _: Language) -> Screen:
    """If the kick would end the match, `view` shows the table as the kick would leave it."""
    if view.game is not None:
        effect = _("The computer plays their seat, they are placed last, and they can't come back.")
    else:
        effect = _("They can't join it again.")
    if view.closing:
        ends = "**" + _("That would end the match") + "**"
        effect = lines(effect, ends, standings(view, _), outcome(view, _))
    return screen(
        lines("### " + _("Remove {name} from this table?", name=plain(name)), effect),
        row(Button(_("Kick"), confirming_id, RED), Button(_("Cancel"), CANCEL())),
    )


def kicked(table_id: int, user_id: int, name: str, _: Language) -> Screen:
    return screen(
        _("**{name}** has been removed from this table.", name=plain(name)),
        row(Button(_("Let them back"), routes.READMIT(table_id, user_id))),
    )


def readmitted(_: Language) -> Screen:
    return screen(_("They can come back to the table now."))


def confirm_ending(ended: TableView, confirming_id: str, _: Language) -> Screen:
    # A moderator may have a solo match too, so say which match this is.
    whose = standings(ended, _) or small(_(", ").join(map(plain, names(ended, _))))
    return screen(
        lines("### " + _("That would end the match"), whose, outcome(ended, _)),
        row(Button(_("End the match"), confirming_id, RED), Button(_("Cancel"), CANCEL())),
    )


def standings(ended: TableView, _: Language) -> str | None:
    """The places and totals that the match would end with, if it has a finished round."""
    if not ended.points:
        return None
    totals, named = ended.totals, names(ended, _)
    places = final_places(totals, ended.forfeits)
    return lines(
        *(
            f"{PLACES[places[seat] - 1]} {plain(named[seat])} · {pts(totals[seat], _)}"
            for seat in sorted(range(len(places)), key=places.__getitem__)
        )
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
