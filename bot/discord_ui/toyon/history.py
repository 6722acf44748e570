"""Toyon in statistics and replays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.discord_ui.kit.text import lines
from bot.discord_ui.league.history_ui import HistoryUi, split_moves
from bot.discord_ui.table.render_context import RenderContext
from bot.discord_ui.toyon.cards import call_text, faces, win_name
from bot.locales import Language
from bot.rules.contract import Event
from bot.rules.seats import without
from bot.rules.toyon import events
from bot.rules.toyon.cards import Card
from bot.rules.toyon.state import WinKind


def _ending(ending: str, _: Language) -> str:
    return _("No winner") if ending == "stalemate" else win_name(WinKind(ending), _)


def _figures(tallies: Counter[str], _: Language) -> list[str]:
    return [
        _(
            "{win}: **{given}** given · {taken} taken",
            win=win_name(kind, _),
            given=tallies[f"{kind}_given"],
            taken=tallies[f"{kind}_taken"],
        )
        for kind in WinKind
    ]


def _moves(happened: Sequence[Event], _: Language) -> list[list[Event]]:
    moves = (events.Played, events.Reshuffled, events.Drew, events.Claimed)
    return split_moves([_with_a_name(event, _) for event in happened], moves)


def _with_a_name(event: Event, _: Language) -> Event:
    if not isinstance(event, events.Claimed) or event.win.birthday.name:
        return event
    birthday = replace(event.win.birthday, name=_("(name deleted)"))
    return events.Claimed(replace(event.win, birthday=birthday))


def _position(happened: Sequence[Event], context: RenderContext) -> str:
    hands: list[tuple[Card, ...]] = []
    _, top = context.language, ""
    for event in happened:
        match event:
            case events.RoundBegan(top=card):
                top = faces((card,), context)
            case events.Dealt(dealt):
                hands = list(dealt)
            case events.Played(seat, card, call):
                hands[seat] = without(hands[seat], (card,))
                top = faces((card,), context) + (f" → {call_text(call, _)}" if call else "")
            case events.Received(seat, cards):
                hands[seat] = tuple(sorted(hands[seat] + cards))
    seats = [f"{context.names[seat]}\n{faces(hand, context)}" for seat, hand in enumerate(hands)]
    return lines(_("Top card {top}", top=top), *seats)


HISTORY = HistoryUi(
    ending=_ending,
    figures=_figures,
    season_news=lambda _tallies, _: None,
    moves=_moves,
    position=_position,
)
