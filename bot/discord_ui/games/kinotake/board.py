"""What everyone sees of a Kinotake round: the position during play, and the result at its end."""

from bot.discord_ui.games.kinotake.cards import (
    BONUS_STAR,
    SIDE_EMOJI,
    faces,
    side_text,
)
from bot.discord_ui.games.render_context import SEAT_MARKS, RenderContext
from bot.discord_ui.kit.text import lines, pts, signed, small
from bot.locales import Language
from bot.rules.kinotake.cards import Side
from bot.rules.kinotake.scoring import card_worth, ender_multiplier, is_doubled
from bot.rules.kinotake.state import LIMIT, SEATS, Ending, Phase
from bot.rules.kinotake.view import Result, View
from bot.rules.seats import others

_GAUGE = "🟩🟩🟩🟩🟨🟨🟧🟥"


def headline(view: View, _: Language) -> str:
    return _("Round {round} of {rounds}", round=view.round, rounds=view.rounds)


def gauge(count: int) -> str:
    """The count as a bar of eight blocks. Part of a block counts, so the red one shows from 57."""
    lit = min(len(_GAUGE), -(-count * len(_GAUGE) // LIMIT))
    return _GAUGE[:lit] + "▫️" * (len(_GAUGE) - lit)


def position(view: View, context: RenderContext) -> str:
    return lines(
        f"{gauge(view.count)} {_count(view, context.language)}",
        None if view.phase is Phase.GIFTS else _top_and_next(view, context),
        bonus_note(context.language),
    )


def top_and_count(view: View, context: RenderContext) -> str | None:
    """The position in one line. It is None in the phases in which no card goes on the pile."""
    if view.phase not in (Phase.HOLY_WAR, Phase.BURST):
        return None
    _, top = context.language, _top(view, context)
    if not top:
        return _count(view, _)
    if view.pile[-1].side:
        return _("Top card {card}", card=top) + f" · {_count(view, _)}"
    # A Suginoko has no side, so the card alone does not tell what may follow it.
    side = (
        SIDE_EMOJI[view.pile_side.opposite]
        if view.pile_side
        else "".join(SIDE_EMOJI[s] for s in Side)
    )
    return _("{card} · Next {side}", card=top, side=side) + f" · {_count(view, _)}"


def bonus_note(_: Language) -> str:
    return _("{star} cards score ×2", star=BONUS_STAR)


def _count(view: View, _: Language) -> str:
    return _("Count **{count}**/{limit}", count=view.count, limit=LIMIT)


def _top(view: View, context: RenderContext) -> str:
    return faces(view.options.on_the_pile(view.pile)[-1:], context, view.bonus)


def _top_and_next(view: View, context: RenderContext) -> str:
    _, top = context.language, _top(view, context)
    if not top:
        return _("The pile is empty · next: **any set**")
    follows = side_text(view.pile_side.opposite, _) if view.pile_side else _("any set")
    return _("Top card {card} · next: **{follows}**", card=top, follows=follows)


def seat(view: View, index: int, context: RenderContext) -> str:
    _, side = context.language, view.banners[index]
    held = _.plural("{n} card", "{n} cards", view.held[index])
    total = f" · {pts(view.totals[index], _)}" if view.round > 1 else ""
    return f"{SIDE_EMOJI[side] if side else '❔'} {held}{total}"


def waiting(view: View, index: int, context: RenderContext) -> str:
    _, name = context.language, context.names[index]
    match view.phase:
        case Phase.FACTIONS:
            return _("{name} is choosing a faction", name=name)
        case Phase.BURST:
            return _.plural(
                "{name} must throw away {n} card",
                "{name} must throw away {n} cards",
                view.owed,
                name=name,
            )
        case Phase.GIFTS:
            return _("{name} is handing out cards", name=name)
    return _("{name}'s turn", name=name)


def _ending(view: View, context: RenderContext) -> str:
    _, ended = context.language, view.result
    assert ended
    name = context.names[ended.ender]
    how = {
        Ending.RAN_OUT: _("{name} played their last card.", name=name),
        Ending.BURST: _("💥 {name} burst, and has no cards left.", name=name),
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
    points = signed(ended.points[seat])
    heading = f"{SEAT_MARKS[seat]} {context.names[seat]} {SIDE_EMOJI[side]} **{points}**"
    if view.round > 1:
        heading = _("{score} (total {total})", score=heading, total=signed(view.totals[seat]))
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
    return lines(
        heading, faces(hand, context, view.bonus) if with_hand else None, small(" ".join(terms))
    )
