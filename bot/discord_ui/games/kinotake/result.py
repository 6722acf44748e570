"""A ceasefire: the revealed hands, and the arithmetic of each score."""

from bot.discord_ui.games.kinotake.cards import BONUS_STAR, banner, faces
from bot.discord_ui.games.render_context import SEAT_MARKS, RenderContext
from bot.discord_ui.kit.text import lines, signed, small
from bot.rules.kinotake.scoring import card_worth, ender_multiplier, is_doubled
from bot.rules.kinotake.state import SEATS, Ending
from bot.rules.kinotake.view import Result, View
from bot.rules.seats import others


def _ending(view: View, context: RenderContext) -> str:
    _, ended = context.language, view.result
    assert ended
    name = context.names[ended.ender]
    how = {
        Ending.RAN_OUT: _("{name} played their last card.", name=name),
        Ending.BURST: _("💥 A burst took {name}'s last cards.", name=name),
        Ending.WINNER: _("👑 {name} ended it at exactly 64, so their score is doubled.", name=name),
    }
    return lines("### " + _("🏳️ Ceasefire!"), how[ended.ending])


def result(view: View, context: RenderContext, with_hands: bool) -> str:
    ended = view.result
    assert ended
    order = [*sorted(others(ended.ender, SEATS)), ended.ender]
    scores = (_score(view, ended, seat, with_hands, context) for seat in order)
    return lines(_ending(view, context), *scores)


def _score(view: View, ended: Result, seat: int, with_hand: bool, context: RenderContext) -> str:
    _, side = context.language, view.banners[seat]
    assert side
    heading = f"{SEAT_MARKS[seat]} " + _(
        "{name} {banner} **{points}** (total {total})",
        name=context.names[seat],
        banner=banner(side, context.emojis),
        points=signed(ended.points[seat]),
        total=signed(view.totals[seat]),
    )
    if seat == ended.ender:
        theirs = " ".join(signed(ended.points[other]) for other in sorted(others(seat, SEATS)))
        factor = signed(ender_multiplier(ended.ending))
        sum_shown = _("{factor} × the other two ({scores})", factor=factor, scores=theirs)
        return lines(heading, small(sum_shown))
    hand = ended.hands[seat]
    terms = (
        signed(card_worth(card, side, view.bonus)) + BONUS_STAR * is_doubled(card, view.bonus)
        for card in hand
    )
    return lines(heading, faces(hand, context) if with_hand else None, small(" ".join(terms)))
