"""How a tournament ended: its podium, or why it has none."""

from bot.art.podium import PodiumStep, podium_picture
from bot.discord_ui.games.render_context import SEAT_MARKS
from bot.discord_ui.games.tournaments import name_of
from bot.discord_ui.kit.screen import Button, Divider, Picture, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, pts, small
from bot.discord_ui.tournaments import routes, words
from bot.discord_ui.tournaments.screens.progress import top_places
from bot.locales import N_, Language
from bot.tournaments.standings import final_table, places_in_final
from bot.tournaments.tournament import Cancellation, Tournament

PLACES_SHOWN = 8

_CANCELLED = {
    Cancellation.BY_ORGANISER: N_("The tournament was cancelled."),
    Cancellation.NEVER_STARTED: N_("The tournament was never started, so its sign-up has closed."),
    Cancellation.NOBODY_LEFT: N_("The tournament ended with nobody left to win it."),
    Cancellation.NO_CHANNEL: N_("The tournament was cancelled, as I could not open its tables."),
    Cancellation.NEVER_RESUMED: N_("The tournament was cancelled, as nobody carried on with it."),
}


def ending(tournament: Tournament, picture: bytes | None, _: Language) -> Screen:
    top = lines(words.heading(tournament, _), outcome(tournament, _))
    if not tournament.stages:
        return screen(top, accent=words.ACCENT)
    return screen(
        top,
        Picture("podium.png", picture, _("The podium")) if picture else None,
        Divider(),
        lines(words.standings_heading(tournament, _), top_places(tournament, PLACES_SHOWN, _)),
        row(Button(_("My place"), routes.MY_PLACE(tournament.id))),
        accent=words.ACCENT,
    )


def outcome(tournament: Tournament, _: Language) -> str:
    if tournament.cancelled_by is not None:
        name = words.player(tournament, tournament.cancelled_by, _)
        return _("The tournament was cancelled by **{name}**.", name=name)
    if tournament.cancellation:
        return _(_CANCELLED[tournament.cancellation])
    shown = []
    for place, (number, step) in enumerate(zip(tournament.podium, _steps(tournament), strict=True)):
        name = f"**{words.player(tournament, number, _)}**"
        if step:
            name = f"{SEAT_MARKS[step.seat]} {name} · {pts(step.points, _)}"
        elif final := final_table(tournament):  # release 1.1 gave medals outside the final, too
            was_in = number in final.players
            name += " · " + (_("forfeited the final") if was_in else _("next in the standings"))
        shown.append(words.medal(tournament, place, name, _))
    return lines(*shown, small(_how_it_was_decided(tournament, _)))


def picture_of(tournament: Tournament) -> bytes:
    return podium_picture(_steps(tournament))


def crowning(tournament: Tournament, _: Language) -> Screen:
    champion = tournament.entrants[tournament.podium[0]].user_id
    text = _(
        "🏆 <@{user_id}> is the champion of **{name}**. Congratulations!",
        user_id=champion,
        name=plain(name_of(tournament, _)),
    )
    return screen(
        text, row(Button(_("My place"), routes.MY_PLACE(tournament.id))), pings=[champion]
    )


def _steps(tournament: Tournament) -> list[PodiumStep | None]:
    """The podium's steps, with None for a medallist who did not play the final to its end."""
    final, steps = final_table(tournament), {}
    if final and final.result:
        for seat, number in enumerate(final.players):
            if seat not in final.result.forfeits:
                steps[number] = PodiumStep(seat, final.result.points[seat])
    return [steps.get(number) for number in tournament.podium]


def _how_it_was_decided(tournament: Tournament, _: Language) -> str | None:
    if not any(_steps(tournament)):
        return _("Nobody played the final out, so the standings decide.")
    places = [place for n, place in places_in_final(tournament).items() if n in tournament.podium]
    return _("The standings broke a tie in the final.") if len(set(places)) < len(places) else None
