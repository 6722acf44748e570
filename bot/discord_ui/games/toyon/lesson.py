"""The words of Toyon's lesson."""

from bot.discord_ui.games.lesson_ui import LessonStep, LessonUi
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.games.toyon.cards import faces, short_name
from bot.discord_ui.games.toyon.narration import announce
from bot.discord_ui.kit.screen import Button
from bot.discord_ui.kit.text import lines
from bot.discord_ui.routes import ADD_BIRTHDAYS
from bot.locales import N_
from bot.rules.script import LEARNER
from bot.rules.toyon.actions import Action, Play
from bot.rules.toyon.game import BIRTHDAYS
from bot.rules.toyon.lesson import SCRIPT
from bot.rules.toyon.scoring import DECLARED_VALUE
from bot.rules.toyon.state import WinKind
from bot.rules.toyon.view import View

_TAP = N_("Tap {card}.")

_STEPS = (
    LessonStep(
        N_(
            "As in UNO, play a card that **matches** the top card's suit or number. Cards that "
            "don't match are greyed out."
        ),
        _TAP,
        N_("There is no need to draw: {card} has the top card's suit."),
        shows_prospects=False,
    ),
    LessonStep(
        N_(
            "You win when your hand **spells a birthday**. {name}'s is {date}. No card is over "
            "13, so you want just `3` `1` `4`. Shed the rest."
        ),
        _TAP,
        N_("Keep your `3` and `1` for {date}, and shed {card} while its number matches."),
    ),
    LessonStep(
        N_(
            "Nothing matches, so **draw** a card, which ends your turn. The 🎂 line shows what "
            "you still need: a `4`."
        ),
        N_("Press Draw."),
    ),
    LessonStep(
        N_(
            "You drew the `4`! But your **whole** hand must spell {date}, and one card is still "
            "in the way."
        ),
        _TAP,
        N_("You already hold just what {date} needs, apart from {card}."),
    ),
    LessonStep(
        N_(
            "Your hand spells {date}, in any order and any suits. Declare **Agari** to win the "
            "round. It need not be your turn."
        ),
        N_("Press Agari."),
        N_("Waiting can score more, but someone else may win first."),
        shows_seats=True,
    ),
    LessonStep(
        N_(
            "An Agari scores **{agari} point**. **Repeats** would have done no harm: `3` `3` `1` "
            "`4` spells {date} too. Your opponents spell secret birthdays of their own."
        ),
        N_("Press Next round."),
    ),
    LessonStep(
        N_(
            "Next is {name}: {date}. An **8** goes on any suit or number, and you call the suit "
            "or colour that must follow."
        ),
        N_("Tap {card}, then Hearts."),
        N_("Play the 8 and call hearts, so that you can shed your own heart next."),
    ),
    LessonStep(
        N_(
            "A **2** makes the next player draw two, or pass it on with another. A 1 skips, a 9 "
            "reverses, and a 13 reveals a hand."
        ),
        _TAP,
        N_("There is no need to draw: {card} has the top card's suit."),
    ),
    LessonStep(
        N_(
            "Shed your last spare card. Your second `7` can stay, so {date} will then need only "
            "an `11`."
        ),
        _TAP,
        N_("Drawing would leave {card} in the way."),
    ),
    LessonStep(
        N_(
            "{next} played the {top} that you need! Taking an opponent's card to complete your "
            "hand is a **Direct**, worth {direct} points."
        ),
        N_("Press Direct."),
        N_("Passing would give up those {direct} points."),
    ),
)


def _values(view: View, action: Action | None, context: RenderContext) -> dict[str, object]:
    (aim,) = view.birthdays
    return {
        "card": faces([action.card] if isinstance(action, Play) else [], context),
        "top": faces([view.top], context),
        "name": short_name(aim, context.language),
        "date": f"{aim.month}/{aim.day}",
        "next": context.names[LEARNER + 1],
        "agari": DECLARED_VALUE[WinKind.AGARI],
        "direct": DECLARED_VALUE[WinKind.DIRECT],
        "points": view.given[LEARNER],
        "birthdays": BIRTHDAYS,
    }


def _result(view: View, context: RenderContext) -> str:
    (win,) = view.wins
    return lines(announce(win, context), f"## {faces(win.cards, context)}")


LESSON = LessonUi(
    SCRIPT,
    _STEPS,
    ending=N_(
        "Your Agari scored {agari} and your Direct {direct}, which makes **{points}**. One "
        "more tip: for a zero, as in 9/20, use a `10`."
    ),
    result=_result,
    afterword=N_(
        "In a match, any of your {birthdays} birthdays wins. People from history 🎭 stand in "
        "until you add your own favourite characters. Try adding one!"
    ),
    values=_values,
    invitation=lambda _: Button(_("Add a favourite"), ADD_BIRTHDAYS(), emoji="🎂"),
)
