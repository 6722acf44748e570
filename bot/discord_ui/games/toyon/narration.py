"""Toyon's events and refusals, in words."""

from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.games.toyon.cards import birthday_text, call_text, faces, suit_mark
from bot.locales import Language
from bot.rules.contract import Event, Refusal
from bot.rules.toyon import events, refusals
from bot.rules.toyon.cards import DRAW_TWO, JOKER, OPEN, REVERSE, SKIP, WILD
from bot.rules.toyon.legal import HOARD
from bot.rules.toyon.state import Win, WinKind

_WITH_POWERS = {SKIP, DRAW_TWO, WILD, REVERSE, OPEN}


def narrate(event: Event, context: RenderContext) -> str | None:
    _, names = context.language, context.names
    match event:
        case events.RoundBegan(top=top) if top.rank in _WITH_POWERS:
            return _(
                "The first card is {card} (its power works only when someone plays it)",
                card=faces((top,), context),
            )
        case events.RoundBegan(top=top):
            return _("The first card is {card}", card=faces((top,), context))
        case events.Played(seat, card, call) if call:
            played = {"name": names[seat], "card": faces((card,), context)}
            return _("{name} played {card} and called {call}", **played, call=call_text(call, _))
        case events.Played(seat, card) if card.rank == JOKER:
            played = {"name": names[seat], "card": faces((card,), context)}
            return _("{name} played {card}, a joker: any card may follow", **played)
        case events.Played(seat, card):
            return _("{name} played {cards}", name=names[seat], cards=faces((card,), context))
        case events.Drew(seat, 0):
            return _("{name} found nothing left to draw", name=names[seat])
        case events.Drew(seat, count):
            return _.plural(
                "{name} drew {n} card", "{name} drew {n} cards", count, name=names[seat]
            )
        case events.Reshuffled():
            return _("🔀 The pile was shuffled into a new draw pile")
        case events.Skipped(seat):
            return _("⏭️ That card skips {name}", name=names[seat])
        case events.Reversed():
            return _("🔄 The order of play is reversed")
        case events.Opened(seat):
            return _("👀 The 13 opens {name}'s hand for the rest of the round", name=names[seat])
        case events.Claimed(win):
            return announce(win, context)
    return None


def announce(win: Win, context: RenderContext) -> str:
    _ = context.language
    win_fields = {"name": context.names[win.seat], "birthday": birthday_text(win.birthday, _)}
    match win.kind:
        case WinKind.AGARI:
            return _("🎉 **AGARI!** {name} spelled {birthday}", **win_fields)
        case WinKind.DIRECT:
            card = faces(win.cards[-1:], context)
            return _(
                "🎯 **DIRECT!** {name} seized that {card} for {birthday}", **win_fields, card=card
            )
        case WinKind.KAESHI:
            return _(
                "⚡ **KAESHI!** {name} had {birthday} complete too, and scores instead",
                **win_fields,
            )


def explain(refusal: Refusal, _: Language) -> str | None:
    match refusal:
        case refusals.LastCard():
            return _("Your last card can never be played, so draw.")
        case refusals.MustAnswerTwo():
            return _("Only another 2 answers a 2.")
        case refusals.CannotAnswerTwo():
            return _("By a house rule, nothing answers a 2, so draw.")
        case refusals.HasDrawn():
            return _("By a house rule, you may now play only the card that you drew, or keep it.")
        case refusals.DoesNotMatch(call=call) if call:
            return _(
                "The call is {call}. Follow it, or play an 8 or a joker.", call=call_text(call, _)
            )
        case refusals.DoesNotMatch(top):
            fitting = {"suit": suit_mark(top.suit), "rank": top.rank}
            return _("Match the {suit} or the {rank}, or play an 8 or a joker.", **fitting)
        case refusals.WrongCall():
            return _("You call a suit or a colour with an 8, and only with an 8.")
        case refusals.MustPlay():
            return _("With {n} or more cards, you must play if you can.", n=HOARD)
        case refusals.NothingToClaim():
            return _("You have nothing to declare right now.")
    return None
