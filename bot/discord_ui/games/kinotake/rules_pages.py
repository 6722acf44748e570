"""Kinotake's rules in words: its house rules, and pages in the order that a beginner needs."""

from bot.art.lessons import kinotake as lessons
from bot.discord_ui.games.game_ui import HouseRule
from bot.discord_ui.games.rules_page import RulesPage, house, ours, reading, together
from bot.locales import N_, Language
from bot.rules.kinotake.cards import SUGINOKO_POWERS, Power
from bot.rules.kinotake.state import Options

HOUSE_RULES = {
    "bonus_on_pile": HouseRule(
        N_("Free first play"),
        N_("The bonus card starts the count but not the pile, so any set may go first."),
    ),
    "discard_counts": HouseRule(
        N_("Free discards"), N_("A forced discard adds nothing to the count.")
    ),
    "powers": HouseRule(
        N_("Plain Suginoko"),
        N_("Suginoko have no powers: each goes down alone and adds its number."),
    ),
}

_CREDIT = N_("Kinotake is a game by Duel Academy. This bot is an unofficial fan work.")


def pages(options: Options, _: Language) -> tuple[RulesPage, ...]:
    suginoko = _suginoko(_) if options.powers else _plain_suginoko(_)
    return _aim(_), _turn(options, _), _burst(_), _scoring(_), suginoko


def _house(name: str, _: Language) -> str:
    return house(_(HOUSE_RULES[name].text))


def _aim(_: Language) -> RulesPage:
    return RulesPage(
        _("🍄 Score what you keep"),
        lessons.sides,
        _(
            "For the Kinoko faction, Kinoko count plus and Takenoko minus. For the Takenoko "
            "faction it is the other way round."
        ),
        (
            _(
                "Three players get 22 cards each: 🍄 **Kinoko** (mushrooms), 🎍 **Takenoko** "
                "(bamboo shoots) and a few 🌲 **Suginoko** (cedars)."
            ),
            together(
                _,
                _("Look at your hand, then pick your **faction**: Kinoko or Takenoko."),
                reading(_("Everyone may pick the same.")),
            ),
            _(
                "Then comes the **holy war** (聖戦): take turns putting cards on the pile. "
                "**Shed the other side and keep your own.**"
            ),
            _("Your hand shows what it would score now, and if your faction flipped."),
            _("The round ends when someone runs out, which is usually bad for them."),
        ),
    )


def _turn(options: Options, _: Language) -> RulesPage:
    adds = reading(_("It adds to the count too."))
    return RulesPage(
        _("🍄 Answer with the other side"),
        lessons.sets,
        _(
            "On a Kinoko, play one Takenoko 6, or three 5s with a Takenoko among them. "
            "Kinoko alone won't do."
        ),
        (
            together(
                _,
                _("The **bonus card**, turned up at the deal, starts the **count**."),
                reading(_("It starts the pile too.")),
            )
            if options.bonus_on_pile
            else _house("bonus_on_pile", _),
            _(
                "Play one or more cards of **one number**. At least one must be from the "
                "**side opposite the pile's**."
            ),
            _("If you mix sides, you choose which ends on top."),
            _("All their numbers add to the **count**."),
            together(
                _,
                _("Nothing of the opposite side? Discard any one card."),
                adds if options.discard_counts else _house("discard_counts", _),
            ),
            _("Tap cards in your hand, then the green button. **Suggest** picks for you."),
        ),
    )


def _burst(_: Language) -> RulesPage:
    return RulesPage(
        _("🍄 Over 64 is a burst"),
        lessons.burst,
        _("An 8 on a count of 62 makes 70. You discard 6 cards, and your faction flips."),
        (
            _("Exactly 64 is safe. For each point over, **discard one card** of your choice."),
            _("**Your faction flips**, so your plus cards become minus and your minus cards plus."),
            _(
                "The count goes back to 0. Your discards add nothing, but the top one sets "
                "the pile's side."
            ),
            ours(_("If you hold no more than you owe, your whole hand goes.")),
        ),
    )


def _scoring(_: Language) -> RulesPage:
    return RulesPage(
        _("🍄 Ceasefire: counting up"),
        lessons.scoring,
        _(
            "With matcha as the bonus, one hand makes 16 + 3 − 4 − 9 = 6 and another "
            "−20. Whoever ran out gets +14."
        ),
        (
            _("Your faction's cards count **plus**. The other side and Suginoko count **minus**."),
            ours(_("The flavours are chocolate 🟫, matcha 🍵, strawberry 🍓 and vanilla 🍦.")),
            together(
                _,
                reading(
                    _(
                        "Cards with the flavour of the **bonus card**, which is turned up at the "
                        "deal, count double either way."
                    )
                ),
                _("In your hand, those cards are marked ★."),
            ),
            _("Whoever ran out scores **−1 × the sum of the other two**."),
            _("After the last round, the highest total wins."),
        ),
    )


def _suginoko(_: Language) -> RulesPage:
    powers = {
        Power.REVERSE: _("reverses the direction of play."),
        Power.FLIP_A_BANNER: _("flips the faction of an opponent you choose."),
        Power.TAKE_TWO_ALONG: _(
            "takes any two other cards with it. All three count, "
            "and those two can change the pile's side."
        ),
        Power.SUBTRACT: _("subtracts from the count, stopping at 0."),
        Power.WIN_AT_THE_LIMIT: _("makes you the **winner** if the count stands at exactly 64."),
    }
    return RulesPage(
        _("🌲 The five Suginoko"),
        lessons.suginoko,
        None,
        (
            together(
                _,
                _("Play one on any pile, for its power. It has no side itself."),
                ours(_("Most add their number to the count.")),
            ),
            *(
                ours(_("**{number}** {power}", number=number, power=powers[power]))
                for number, power in SUGINOKO_POWERS.items()
            ),
            _(
                "A winner ends the round: they give away any cards they like, then score "
                "**−2 ×** the sum of the other two."
            ),
        ),
        _(_CREDIT),
    )


def _plain_suginoko(_: Language) -> RulesPage:
    return RulesPage(
        _("🌲 The five Suginoko"),
        None,
        None,
        (
            _house("powers", _),
            _("Play one on any pile. The pile keeps its side, and nobody becomes the winner."),
        ),
        _(_CREDIT),
    )
