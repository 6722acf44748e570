"""A Kinotake hand: tap cards, then commit with a button that says what will happen."""

from collections.abc import Sequence

from bot.discord_ui.games.game_ui import Hand, HandCard, MoveOffer, Picks, Tip
from bot.discord_ui.games.kinotake import moves
from bot.discord_ui.games.kinotake.board import bonus_note, top_and_count
from bot.discord_ui.games.kinotake.cards import (
    SIDE_EMOJI,
    faces,
    label,
    picture,
    power_text,
    side_name,
    side_text,
)
from bot.discord_ui.games.kinotake.narration import explain
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.games.rules_page import together
from bot.discord_ui.kit.text import lines, signed, small
from bot.locales import Language
from bot.rules.contract import Refusal
from bot.rules.kinotake.actions import Declare, Discard, StopGiving, TurnAction
from bot.rules.kinotake.cards import Card, Power, Side, top_choices
from bot.rules.kinotake.legal import COMPANIONS, answers, check_turn, gifts, may_discard, payments
from bot.rules.kinotake.scoring import hand_worth
from bot.rules.kinotake.state import LIMIT, SEATS, Phase
from bot.rules.kinotake.turn import count_after, wins
from bot.rules.kinotake.view import View
from bot.rules.seats import others

Cards = tuple[Card, ...]
Prompt = tuple[str | None, list[MoveOffer]]


def hand(view: View, picks: Picks, names: Sequence[str], context: RenderContext) -> Hand:
    _, chosen = context.language, moves.picked(view, picks)
    prompt, offers = _question(view, chosen, names, context) if view.is_asked else (None, [])
    pickable = {*chosen, *_pickable(view, chosen)} if view.is_asked else set()
    if view.phase is Phase.FACTIONS:
        # Discord dims a disabled button, and choosing a faction means reading every card.
        pickable = set(view.hand)
    cards = [
        HandCard(label(card, view.bonus), picture(card, view.bonus, context), card in pickable)
        for card in view.hand
    ]
    worth = _worth(view, chosen, _)
    # The choice of a faction depends on nothing else, so there the worth is not small.
    prospects = lines(
        worth if view.phase is Phase.FACTIONS else small(worth),
        small(bonus_note(_)),
        small(_side_beneath(view, context)),
    )
    return Hand(top_and_count(view, context), prospects, prompt, cards, offers)


def tips(view: View, _: Language) -> list[Tip]:
    if not view.is_asked:
        return []
    if view.phase is Phase.FACTIONS:
        text = _("The cards that you keep score: plus for your faction, minus for all others.")
        return [Tip("faction", text)]
    if view.phase is Phase.BURST:
        text = _("Your faction has flipped, so throw away the cards that now count against you.")
        return [Tip("burst", text)]
    if view.phase is not Phase.HOLY_WAR:
        return []
    count = _("Cards add to the count. Whoever passes 64 bursts, and it restarts at 0.")
    suginoko = _("A 🌲 card goes on any pile, and costs you if kept. Tap it to see its power.")
    has_power = any(map(view.options.power_of, view.hand))
    return [Tip("count", count), *[Tip("suginoko", suginoko)] * has_power]


def _side_beneath(view: View, context: RenderContext) -> str | None:
    """Why a side must be played on a Suginoko, which has none."""
    if view.phase is not Phase.HOLY_WAR or view.pile[-1].side or view.pile_side is None:
        return None
    _, beneath = context.language, [card for card in view.pile if card.side][-1:]
    return _(
        "{top} has no side, so play against the {beneath} under it",
        top=faces(view.pile[-1:], context),
        beneath=faces(beneath, context, view.bonus),
    )


def _worth(view: View, chosen: Cards, _: Language) -> str:
    kept = [card for card in view.hand if card not in chosen]
    assert view.seat is not None
    if view.phase is Phase.GIFTS and view.is_asked:
        return _("The cards that you keep now score nothing.")
    if _wins(view, chosen):
        return _("The rest would score nothing, and you could give them away.")
    if _runs_out(view, chosen):
        return _("⚠️ That empties your hand, so you would score −1 × the other two's total.")
    worths = {
        side: _(
            "{points} as {side}",
            points=signed(hand_worth(kept, side, view.bonus)),
            side=SIDE_EMOJI[side],
        )
        for side in Side
    }
    mine = view.banners[view.seat]
    if mine is None:
        return _("Your hand scores {worth}", worth=_(", ").join(worths.values()))
    if _bursts(view, chosen):
        return _(
            "A burst flips you: the rest would score **{worth}** before you throw any away",
            worth=worths[mine.opposite],
        )
    text = _("**{worth}** ({other})", worth=worths[mine], other=worths[mine.opposite])
    if chosen:
        return _("The rest score {worth}", worth=text)
    return _("Your hand scores {worth}", worth=text)


def _wins(view: View, chosen: Cards) -> bool:
    if view.phase is not Phase.HOLY_WAR or not chosen:
        return False
    return wins(moves.play(chosen, None, None), view.count, view.options)


def _runs_out(view: View, chosen: Cards) -> bool:
    """Whether these cards, with any burst that they must cause, would be the player's last."""
    if view.phase is not Phase.HOLY_WAR or not chosen:
        return False
    return len(view.hand) - len(chosen) <= _least_over(view, chosen)


def _bursts(view: View, chosen: Cards) -> bool:
    return view.phase is Phase.HOLY_WAR and bool(chosen) and _least_over(view, chosen) > 0


def _least_over(view: View, chosen: Cards) -> int:
    """How far these cards would take the count over the limit, if put down in the safest way."""
    play = moves.play(chosen, None, None)
    ways: list[TurnAction] = [play]
    if len(chosen) == 1 and may_discard(view.hand, view.pile_side):
        ways.append(Discard(chosen[0]))
    return max(0, min(count_after(way, view.count, view.options) for way in ways) - LIMIT)


def _pickable(view: View, chosen: Cards) -> Sequence[Card]:
    hand = view.hand
    if view.phase is Phase.BURST:
        return hand if len(chosen) < view.owed else ()
    if view.phase is not Phase.HOLY_WAR:
        return hand if view.phase is Phase.GIFTS else ()
    if moves.takes_companions(view, chosen):
        return hand if len(chosen) <= COMPANIONS else ()
    if may_discard(hand, view.pile_side):
        return hand
    numbers = {card.number for card in hand if answers(card, view.pile_side)}
    in_sets = [card for card in hand if card.side and card.number in numbers]
    suginoko, has_company = [card for card in hand if card.side is None], len(hand) > COMPANIONS
    return in_sets + [c for c in suginoko if has_company or not moves.takes_companions(view, (c,))]


def _question(view: View, chosen: Cards, names: Sequence[str], context: RenderContext) -> Prompt:
    _ = context.language
    match view.phase:
        case Phase.FACTIONS:
            offers = [
                MoveOffer(side_name(side, _), moves.code(Declare(side)), SIDE_EMOJI[side])
                for side in Side
            ]
            return _("Choose your faction."), offers
        case Phase.BURST:
            return _burst(view, chosen, _)
        case Phase.GIFTS:
            return _gifts(view, chosen, names, _)
    return _turn(view, chosen, names, context)


def _turn(view: View, chosen: Cards, names: Sequence[str], context: RenderContext) -> Prompt:
    _ = context.language
    pile, stuck = view.pile_side, may_discard(view.hand, view.pile_side)
    offers, reason = [], None
    flips = [*map(view.options.power_of, chosen)] == [Power.FLIP_A_BANNER]
    targets: Sequence[int | None] = others(view.turn, SEATS) if flips else [None]
    for play in [moves.play(chosen, top, to) for top in top_choices(chosen) for to in targets]:
        try:
            check_turn(play, view.hand, pile, view.turn, view.options)
        except Refusal as refusal:
            reason = explain(refusal, _)
        else:
            offers.append(_play_offer(view, play, names, _))
    if stuck and len(chosen) == 1:
        discard = Discard(chosen[0])
        text = _("Discard → {outcome}", outcome=outcome_text(view, discard, _))
        offers.append(MoveOffer(text, moves.code(discard)))

    prompt = _turn_prompt(view, stuck, _)
    lead = moves.play(chosen, None, None).cards[:1]
    if offers and len(top_choices(chosen)) > 1:
        prompt = _("Choose which side ends on top.")
        if not (_bursts(view, chosen) or _runs_out(view, chosen)):
            prompt = together(_, prompt, _("The next player must play the other side."))
    elif lead and lead[0].power:
        prompt = power_text(lead[0], view, context)
        # The words of the 10's power already say what its move lacks.
        if not (offers or moves.takes_companions(view, chosen)):
            prompt = lines(prompt, reason)
    elif chosen and reason and not stuck:
        prompt = reason
    return prompt, offers or [
        MoveOffer(_("Discard") if stuck else _("Play"), "play", enabled=False)
    ]


def _turn_prompt(view: View, stuck: bool, _: Language) -> str:
    if view.pile_side is None:
        return _("Play any card, alone or with others of its number.")
    needed = side_text(view.pile_side.opposite, _)
    if stuck:
        discard = _("You hold no {side}, so discard any one card.", side=needed)
        free = _("By a house rule, it adds nothing to the count.")
        return discard if view.options.discard_counts else together(_, discard, free)
    return _("Play a {side}, alone or with any cards of its number.", side=needed)


def _play_offer(view: View, play: TurnAction, names: Sequence[str], _: Language) -> MoveOffer:
    outcome, move = outcome_text(view, play, _), moves.code(play)
    if (target := getattr(play, "target", None)) is not None:
        return MoveOffer(
            _("Flip {name} → {outcome}", name=names[target], outcome=outcome), move, "🚩"
        )
    if top := getattr(play, "top", None):
        text = _("{side} on top → {outcome}", side=side_name(top, _), outcome=outcome)
        return MoveOffer(text, move, SIDE_EMOJI[top])
    return MoveOffer(_("Play → {outcome}", outcome=outcome), move)


def outcome_text(view: View, play: TurnAction, _: Language) -> str:
    if wins(play, view.count, view.options):
        return _("ceasefire, −2 × the others")
    count = count_after(play, view.count, view.options)
    over = max(0, count - LIMIT)
    text = _("{count}, burst {over}", count=count, over=over) if over else str(count)
    if isinstance(play, Discard) and not view.options.discard_counts:
        text = _("still {count}", count=count)
    runs_out = len(view.hand) - len(play.cards) <= over
    return _("{outcome}, ceasefire", outcome=text) if runs_out else text


def _burst(view: View, chosen: Cards, _: Language) -> Prompt:
    prompt = _.plural(
        "Burst! Pick {n} card to throw away.", "Burst! Pick {n} cards to throw away.", view.owed
    )
    text = _("Throw away {picked}/{owed}", picked=len(chosen), owed=view.owed)
    if len(chosen) != view.owed:
        return prompt, [MoveOffer(text, "pay", enabled=False)]
    return prompt, [
        MoveOffer(
            _("Throw, {side} on top", side=side_name(top, _)), moves.code(way), SIDE_EMOJI[top]
        )
        if (top := way.top)
        else MoveOffer(text, moves.code(way))
        for way in payments(chosen)
    ]


def _gifts(view: View, chosen: Cards, names: Sequence[str], _: Language) -> Prompt:
    offers = [
        MoveOffer(_("Give to {name}", name=names[gift.to]), moves.code(gift), "🎁", bool(chosen))
        for gift in gifts(view.turn, chosen)
    ]
    prompt = _("You score −2 × the other two, so give them cards that count against them.")
    done = MoveOffer(_("Done"), moves.code(StopGiving()), enabled=not chosen, commits=False)
    return prompt, [*offers, done]
