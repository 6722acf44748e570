"""What a review says of a Kinotake move."""

from bot.coach.kinotake.reasons import Why
from bot.discord_ui.games.game_ui import CoachUi
from bot.discord_ui.games.kinotake.cards import side_text, starred
from bot.discord_ui.games.kinotake.hand import outcome_text
from bot.discord_ui.games.render_context import RenderContext
from bot.locales import N_
from bot.rules.kinotake.actions import Action, Declare, Discard, Give, PayBurst, StopGiving
from bot.rules.kinotake.view import View

_REASONS: dict[str, str] = {
    Why.WINS_NOW: N_("{move} passes up the Suginoko 12's win at exactly 64."),
    Why.WINS_POORLY: N_(
        "{move} wins too soon: the winner scores minus twice what the other two hold, and their "
        "hands are likely to be too good."
    ),
    Why.ENDS_NOW: N_("{move} empties your hand, so you score minus what the other two hold."),
    Why.BURSTS_NOW: N_("{move} bursts when you need not: it flips your faction and costs cards."),
    Why.GIFTS: N_("{move} is too kind. Give each of them the cards that count against them."),
    Why.WRONG_FACTION: N_(
        "{move} leaves you on the wrong side: flipped, your hand would score {worse:.0f} more."
    ),
    Why.WORTH_KEPT: N_("{move} leaves a hand worth {worse:+z.0f}, rather than {better:+z.0f}."),
    Why.BURSTS_NEXT: N_(
        "{move} leaves you no good way round a burst next turn {worse:.0%} of the time, "
        "rather than {better:.0%}."
    ),
    Why.BURSTS_LATER: N_(
        "{move} leads you into a burst later in the round {worse:.0%} of the time, "
        "rather than {better:.0%}."
    ),
    Why.BURSTS_AGAIN: N_(
        "{move} leads to another burst after this one {worse:.0%} of the time, "
        "rather than {better:.0%}."
    ),
    Why.RIVAL_BURSTS: N_(
        "{move} lets the others off: one of them takes a harmful burst before your next turn "
        "{worse:.0%} of the time, rather than {better:.0%}."
    ),
    Why.RIVAL_FLIPS_WELL: N_(
        "{move} lets an opponent burst over to the side that suits their hand {worse:.0%} of the "
        "time, rather than {better:.0%}."
    ),
    Why.ENDS_WELL: N_(
        "{move} cuts your chance of ending the round while the others hold bad cards from "
        "{better:.0%} to {worse:.0%}."
    ),
    Why.RUNS_OUT: N_(
        "{move} has you run out first while the others hold good cards {worse:.0%} of the time, "
        "rather than {better:.0%}. You then score minus what they hold."
    ),
    Why.WINS_LATER: N_(
        "{move} cuts your chance of winning with the Suginoko 12 from {better:.0%} to {worse:.0%}."
    ),
    Why.RIVAL_WINS: N_(
        "{move} lets an opponent win with the Suginoko 12 {worse:.0%} of the time, "
        "rather than {better:.0%}."
    ),
}
_POINTS = N_("Points are your likely score for the round.")


def _describe(view: View, action: Action, context: RenderContext) -> str:
    _ = context.language
    if isinstance(action, Declare):
        return _("side with {side}", side=side_text(action.side, _))
    if isinstance(action, StopGiving):
        return _("give no more")
    cards = "**" + " ".join(starred(card, view.bonus, _) for card in action.cards) + "**"
    if isinstance(action, Give):
        return _("give {cards} to {name}", cards=cards, name=context.names[action.to])
    if top := getattr(action, "top", None):
        cards = _("{cards} ({side} on top)", cards=cards, side=side_text(top, _))
    if (target := getattr(action, "target", None)) is not None:
        cards = _("{cards} (flipping {name})", cards=cards, name=context.names[target])
    if isinstance(action, PayBurst):
        return _("throw away {cards}", cards=cards)
    outcome = outcome_text(view, action, _)
    if isinstance(action, Discard):
        return _("discard {cards} → {outcome}", cards=cards, outcome=outcome)
    return _("play {cards} → {outcome}", cards=cards, outcome=outcome)


COACH: CoachUi[View, Action] = CoachUi(_describe, _REASONS, _POINTS)
