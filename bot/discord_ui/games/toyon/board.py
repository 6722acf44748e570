"""What everyone sees of a Toyon round: the position during play, and the result at its end."""

from bot.discord_ui.games.render_context import SEAT_MARKS, RenderContext
from bot.discord_ui.games.toyon.cards import (
    call_text,
    faces,
    ranks_text,
    short_name,
    suit_mark,
    win_name,
)
from bot.discord_ui.games.toyon.narration import announce
from bot.discord_ui.kit.text import lines, plain, pts, small
from bot.locales import Language
from bot.rules.toyon.cards import JOKER
from bot.rules.toyon.claims import MOVE_LIMIT
from bot.rules.toyon.scoring import DECLARED_VALUE, Payout, agari_total
from bot.rules.toyon.state import Win, WinKind
from bot.rules.toyon.view import View


def headline(view: View, _: Language) -> str:
    return _("Round {round} · first to {target}", round=view.round, target=view.target)


def position(view: View, context: RenderContext) -> str:
    _, top = context.language, view.top
    if view.penalty and not view.options.stack_twos:
        follows = _("draw {n}", n=view.penalty)
    elif view.penalty:
        follows = _("a 2, or draw {n}", n=view.penalty)
    elif view.call:
        follows = call_text(view.call, _)
    elif top.rank == JOKER:
        follows = _("any card")
    else:
        follows = _("{suit} or {rank}", suit=suit_mark(top.suit), rank=top.rank)
    card = faces((top,), context)
    # While a claim is being asked about, a 2's penalty is not yet counted, so `follows` may be
    # wrong.
    if view.turn is None:
        return _("Top card {card}", card=card)
    return _("Top card {card} · next: **{follows}**", card=card, follows=follows)


def seat(view: View, index: int, context: RenderContext) -> str:
    _, shown = context.language, view.open_hands[index]
    held = _.plural("{n} card", "{n} cards", view.held[index])
    points = pts(view.given[index], _)
    if shown and index == view.seat:
        return f"{held} · {points} 👀"  # the reader's own cards are on the buttons
    return lines(f"{held} · {points}", f"　👀 {faces(shown, context)}" if shown else None)


def waiting(view: View, index: int, context: RenderContext) -> str:
    _ = context.language
    return _("{name}'s turn", name=context.names[index])


def result(view: View, context: RenderContext, with_hands: bool) -> str:
    _, ended = context.language, view.result
    assert ended
    payouts = {payout.win: payout for payout in ended.payouts}
    wins = [_win(win, payouts.get(win), view, context) for win in view.wins]
    seats = [
        lines(
            f"{SEAT_MARKS[seat]} {context.names[seat]} {_totals(view, seat, _)}",
            faces(hand, context) if with_hands else None,
        )
        for seat, hand in enumerate(ended.hands)
    ]
    goal = _("Only points given count: the first to give {n} wins.", n=view.target)
    return lines(*(wins or [_nobody(_)]), *seats, small(goal))


def _nobody(_: Language) -> str:
    return _("Nobody declared in {n} turns, so nobody scores.", n=MOVE_LIMIT)


def _win(win: Win, payout: Payout | None, view: View, context: RenderContext) -> str:
    _, birthday, today = context.language, win.birthday, context.today
    date = f"{ranks_text(win.spelling.month)} / {ranks_text(win.spelling.day)}"
    if payout is None:
        return lines(announce(win, context), small(f"{date} · " + _("returned, so no points")))
    wish = None
    if birthday.name and today and (today.month, today.day) == (birthday.month, birthday.day):
        wish = _("🎂 That's today. Happy birthday, {name}!", name=plain(short_name(birthday, _)))
    points = _points(payout, view, context)
    return lines(announce(win, context), small(f"{date} · {points}"), wish)


def _points(payout: Payout, view: View, context: RenderContext) -> str:
    _, points, declared = context.language, payout.points, view.wins[0]
    if payout.win.kind is WinKind.AGARI and view.options.agari_each:
        total = agari_total(view.options, len(view.held))
        return _("gives {n} point to every opponent: {total} in all", n=points, total=total)
    if payout.win.kind is WinKind.AGARI:
        return _("gives {n} point to every opponent", n=points)
    given = _("gives {n} points to {name}", n=points, name=context.names[payout.to[0]])
    if payout.win.kind is WinKind.DIRECT:
        return given
    return f"{given}: ({win_name(declared.kind, _)} {DECLARED_VALUE[declared.kind]} + 1) × 2"


def _totals(view: View, seat: int, _: Language) -> str:
    return _("gave **{given}**, took {taken}", given=view.given[seat], taken=view.taken[seat])
