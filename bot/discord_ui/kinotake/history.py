"""Kinotake in statistics and replays."""

from collections import Counter
from collections.abc import Sequence

from bot.discord_ui.kinotake.cards import SIDE_EMOJI, faces, side_text
from bot.discord_ui.kit.text import lines, signed, small
from bot.discord_ui.league.history_ui import HistoryUi, split_moves
from bot.discord_ui.table.render_context import RenderContext
from bot.locales import N_, Language
from bot.rules.contract import Event
from bot.rules.kinotake import events
from bot.rules.kinotake.cards import Card, Side, in_order
from bot.rules.kinotake.state import LIMIT, Ending
from bot.rules.seats import without

_ENDINGS = {
    Ending.RAN_OUT: N_("Out of cards"),
    Ending.BURST: N_("Burst"),
    Ending.WINNER: N_("Winner"),
}
_FRONT_WIDTH = 10
_MOVES = (
    events.Declared,
    events.PlayedSet,
    events.PlayedSuginoko,
    events.Discarded,
    events.Paid,
    events.Gave,
)


def _figures(tallies: Counter[str], _: Language) -> list[str]:
    names = {side: side_text(side, _) for side in Side}
    banners = [
        _.plural(
            "{side}: **{points}** in {n} round",
            "{side}: **{points}** in {n} rounds",
            tallies[f"{side}_rounds"],
            side=names[side],
            points=signed(tallies[f"{side}_points"]),
        )
        for side in Side
    ]
    return [
        _("Bursts: **{n}**", n=tallies["bursts"]),
        _("Ceasefires: **{n}** ({won} as winner)", n=tallies["ceasefires"], won=tallies["winner"]),
        *banners,
    ]


def _war(tallies: Counter[str], _: Language) -> str:
    title = "### " + _("Kinoko versus Takenoko")
    if not tallies:
        return lines(title, _("No points have been scored in this server this season."))
    kinoko, takenoko = (tallies[f"{side}_points"] for side in Side)
    # Totals can be negative, so the front line follows the lead and not each side's share.
    lead = (kinoko - takenoko) / (abs(kinoko) + abs(takenoko) or 1)
    held = round(_FRONT_WIDTH * (1 + lead) / 2)
    return lines(
        title,
        SIDE_EMOJI[Side.KINOKO] * held + SIDE_EMOJI[Side.TAKENOKO] * (_FRONT_WIDTH - held),
        f"{side_text(Side.KINOKO, _)} **{signed(kinoko)}** · "
        f"{side_text(Side.TAKENOKO, _)} **{signed(takenoko)}**",
        small(_("Points that people here have scored under each banner this season")),
    )


class _Table:
    """What lay on the table, followed from the events alone."""

    def __init__(self, happened: Sequence[Event]) -> None:
        self.hands: list[tuple[Card, ...]] = []
        self.banners: dict[int, Side] = {}
        self.pile: list[Card] = []
        self.count = self._giver = 0
        for event in happened:
            self._follow(event)

    def _follow(self, event: Event) -> None:
        match event:
            case events.RoundBegan(bonus=bonus):
                self.pile, self.count = [bonus], bonus.number
            case events.Dealt(hands):
                self.hands = list(hands)
            case events.Declared(seat, side) | events.BannerFlipped(seat, side):
                self.banners[seat] = side
            case events.PlayedSet(seat, cards, count):
                self._put_down(seat, cards, count)
            case events.PlayedSuginoko(seat, card, companions, count):
                self._put_down(seat, (card, *companions), count)
            case events.Discarded(seat, card, count):
                self._put_down(seat, (card,), count)
            case events.Burst(seat, banner=side):
                self.banners[seat], self.count = side, 0
            case events.Paid(seat, cards):
                self._put_down(seat, cards, self.count)
            case events.Gave(seat):
                self._giver = seat
            case events.Received(seat, cards):
                self.hands[self._giver] = without(self.hands[self._giver], cards)
                self.hands[seat] = in_order(self.hands[seat] + cards)

    def _put_down(self, seat: int, cards: tuple[Card, ...], count: int) -> None:
        self.hands[seat] = without(self.hands[seat], cards)
        self.pile += cards
        self.count = count


def _position(happened: Sequence[Event], context: RenderContext) -> str:
    _, table = context.language, _Table(happened)
    summary = _(
        "Top card {top} · Count **{count}**/{limit} · Bonus {bonus}",
        top=faces(table.pile[-1:], context),
        count=table.count,
        limit=LIMIT,
        bonus=faces(table.pile[:1], context),
    )
    seats = []
    for seat, hand in enumerate(table.hands):
        banner = f" · {side_text(table.banners[seat], _)}" if seat in table.banners else ""
        seats += [f"{context.names[seat]}{banner}", faces(hand, context) if hand else "—"]
    return lines(summary, *seats)


HISTORY = HistoryUi(
    ending=lambda ending, _: _(_ENDINGS[Ending(ending)]),
    figures=_figures,
    season_news=_war,
    moves=lambda happened, _: split_moves(happened, _MOVES),
    position=_position,
)
