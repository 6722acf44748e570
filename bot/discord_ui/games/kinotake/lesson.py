"""The words of Kinotake's lesson."""

from bot.discord_ui.games.kinotake.board import result
from bot.discord_ui.games.kinotake.cards import BONUS_STAR, SIDE_EMOJI, faces
from bot.discord_ui.games.lesson_ui import LessonStep, LessonUi
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.text import signed
from bot.locales import N_
from bot.rules.kinotake.actions import Action, Declare, StopGiving
from bot.rules.kinotake.cards import Side
from bot.rules.kinotake.lesson import SCRIPT
from bot.rules.kinotake.scoring import card_worth, is_doubled
from bot.rules.kinotake.state import LIMIT
from bot.rules.kinotake.view import View
from bot.rules.script import LEARNER

_PLAY = N_("Tap {cards}, then Play.")

_STEPS = (
    LessonStep(
        N_(
            "Cards you **keep** will score: plus for your **faction**, {kinoko} or {takenoko}, "
            "minus for the other. {sideless} has no faction: always minus. Your {kinoko} are "
            "bigger."
        ),
        N_("First, press {kinoko} Kinoko."),
        N_("As {takenoko}, all those big {kinoko} cards would count against you."),
    ),
    LessonStep(
        N_(
            "Play the side **opposite** the top card: {takenoko} on {kinoko}. Cards that can't be "
            "played are greyed out. Get rid of your biggest {takenoko}."
        ),
        _PLAY,
        N_("That card can wait: {cards} is the {takenoko} that costs you most."),
    ),
    LessonStep(
        N_(
            "Played cards add their numbers to the **count**. Avoid passing {limit}. This turn "
            "needs a {kinoko}, so give up your smallest."
        ),
        _PLAY,
        N_("Save that card for later: {cards} is the {kinoko} that you will miss least."),
    ),
    LessonStep(
        N_(
            "Cards of **one number** can go together, even mixing sides, if one is the side you "
            "need. Shed two big {takenoko} at once."
        ),
        _PLAY,
        N_("A match would allow that, but {cards} together shed the most."),
    ),
    LessonStep(
        N_(
            "Corner marks are flavours. Only the **{star} flavour** matters: it scores double. "
            "Your {gold} is worth {gold_worth}, so give up the plain {cards} instead."
        ),
        _PLAY,
        N_("Save that card for later: {cards} is the {kinoko} that you will miss least."),
    ),
    LessonStep(
        N_(
            "The count is {count}, so all your {kinoko} would pass {limit}. {suginoko} cards like"
            " {cards} go on anything and have **powers**: this one subtracts {number}."
        ),
        _PLAY,
        N_("That card would take the count past {limit}."),
    ),
    LessonStep(
        N_(
            "This time you must pass {limit}. That is a **burst**: your faction flips, and each "
            "point over costs you a card."
        ),
        _PLAY,
        N_("That card would go further over, and cost you more cards."),
    ),
    LessonStep(
        N_(
            "You went {owed} over, so throw {owed} cards on the pile. The count restarts. "
            "You are now {takenoko}, so {kinoko} score **against** you."
        ),
        N_("Tap {cards}, then Throw away."),
        N_("Keep your {takenoko} cards: they now score for you."),
        shows_seats=True,
    ),
    LessonStep(
        N_(
            "You need a {kinoko} and have none, so **discard** any one card. It still adds to the"
            " count. Choose the one worth least."
        ),
        N_("Tap {cards}, then Discard."),
        N_("That card scores more than {cards} if you keep it."),
    ),
    LessonStep(
        N_(
            "An empty hand ends the round in a **ceasefire**, and {next} has one card left. Keep "
            "your best cards: they are about to score."
        ),
        _PLAY,
        N_("That card scores more than {cards} if you keep it."),
        shows_seats=True,
    ),
)


def _values(view: View, action: Action | None, context: RenderContext) -> dict[str, object]:
    cards = () if action is None or isinstance(action, Declare | StopGiving) else action.cards
    gold = [card for card in view.hand if is_doubled(card, view.bonus)][:1]
    return {
        "kinoko": SIDE_EMOJI[Side.KINOKO],
        "takenoko": SIDE_EMOJI[Side.TAKENOKO],
        "suginoko": SIDE_EMOJI[None],
        "sideless": faces([card for card in view.hand if card.side is None], context),
        "star": BONUS_STAR,
        "limit": LIMIT,
        "count": view.count,
        "owed": view.owed,
        "next": context.names[LEARNER + 1],
        "cards": faces(cards, context, view.bonus),
        "number": sum(card.number for card in cards),
        "gold": faces(gold, context, view.bonus),
        "gold_worth": sum(card_worth(card, Side.KINOKO, view.bonus) for card in gold),
        "hand": faces(view.hand, context, view.bonus),
        "points": signed(view.totals[LEARNER]),
    }


LESSON = LessonUi(
    SCRIPT,
    _STEPS,
    ending=N_(
        "You kept {hand}, which score **{points}**. Whoever runs out scores the opposite of the "
        "other two's total, so running out is usually bad."
    ),
    result=lambda view, context: result(view, context, with_hands=True),
    afterword=N_("A match deals more cards. If you are unsure, press **Suggest**."),
    values=_values,
)
