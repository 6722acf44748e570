"""Toyon's rules in words: its house rules, and pages in the order that a beginner needs."""

from functools import partial

from bot.art.lessons import toyon as lessons
from bot.discord_ui.games.game_ui import HouseRule
from bot.discord_ui.games.rules_page import RulesPage, house, ours, reading, together
from bot.locales import N_, Language
from bot.rules.toyon.state import Options

HOUSE_RULES = {
    "hand": HouseRule(N_("Cards dealt"), N_("Each player is dealt {n} cards.")),
    "jokers": HouseRule(N_("No jokers"), N_("The deck has no jokers.")),
    "stack_twos": HouseRule(
        N_("No stacking 2s"), N_("A 2 cannot be answered: the next player draws two.")
    ),
    "play_drawn": HouseRule(
        N_("Play what you draw"), N_("After drawing one card, you may play it at once if it fits.")
    ),
    "open_all": HouseRule(N_("13 opens all"), N_("A 13 opens every opponent's hand.")),
    "agari_each": HouseRule(N_("Bigger Agari"), N_("An Agari scores 1 for each opponent.")),
}


def pages(options: Options, _: Language) -> tuple[RulesPage, ...]:
    return _aim(options, _), _turn(options, _), _spelling(options, _), _wins(options, _), _claims(_)


def _house(name: str, _: Language) -> str:
    return house(_(HOUSE_RULES[name].text))


def _aim(options: Options, _: Language) -> RulesPage:
    return RulesPage(
        _("🎂 Spell a birthday"),
        lessons.birthday,
        _("A hand of just 12, 2 and 8 spells December 28."),
        (
            _(
                "Toyon plays like UNO, but you never empty your hand. **You win a round "
                "when your whole hand spells a birthday** on your list of 15 characters."
            ),
            ours(_("It takes 2 to 6 players, with {n} cards each.", n=options.hand)),
            ours(_("No list yet? Stand-ins from history fill it, so you can play at once.")),
            ours(_("With a theme, everyone is dealt 15 from a shared list instead.")),
            _(
                "No need to memorise them: your hand shows your nearest birthdays and "
                "what each lacks."
            ),
        ),
    )


def _turn(options: Options, _: Language) -> RulesPage:
    stacking = ours(_("Only another 2 answers it, and passes the total on."))
    opening = reading(_("**13** shows everyone the next player's hand."))
    joker = ours(_("A **joker** 🃏 goes where an 8 does, and anything may follow it."))
    return RulesPage(
        _("🎂 Play a card, or draw one"),
        partial(lessons.plays, options.jokers > 0),
        _("On a 5 of hearts, play any heart or any 5, but not a 7 of clubs."),
        (
            _("Match the top card's **suit or number**, or draw."),
            _("Your **last card** can never be played."),
            ours(_("You may draw even when you could play, unless you hold 10 or more.")),
            *([_house("play_drawn", _)] if options.play_drawn else []),
            _("**1** skips the next player."),
            together(_, _("**2** makes them draw two."), stacking)
            if options.stack_twos
            else _house("stack_twos", _),
            together(
                _,
                _("**8** goes on any card, but cannot answer a 2: call a suit, or black."),
                ours(_("Red works too.")),
            ),
            together(_, _("**9** reverses the direction."), ours(_("With two players it skips."))),
            together(
                _,
                _house("open_all", _) if options.open_all else opening,
                ours(_("It stays open all round.")),
            ),
            joker if options.jokers else _house("jokers", _),
        ),
    )


def _spelling(options: Options, _: Language) -> RulesPage:
    if options.jokers:
        zeros = _("A joker can be a zero. So can a 10, in 20 or 30.")
        others = _("**Any other card** must be a joker, or repeat a number that you used.")
        extras = _("For 2/3, an extra 2 or a joker is fine, but a 4 is not.")
    else:
        zeros = _("A 10 is the zero in 20 or 30.")
        others = _("**Any other card** must repeat a number that you used.")
        extras = _("For 2/3, an extra 2 is fine, but a 4 is not.")
    return RulesPage(
        _("🎂 When a hand is complete"),
        partial(lessons.spellings, options.jokers > 0),
        together(_, _("1 2 2 8 spells 12/28, and 9 2 10 spells 9/20."), extras),
        (
            _("Hold cards for the **month** and the **day**. Suits and order don't matter."),
            _("Two cards can make one number, so a 1 and a 2 do for 12."),
            together(
                _,
                zeros,
                reading(_("A 1 and a 10 also make 10.")),
            ),
            others,
            reading(_("One card never serves twice: 2/2 needs two 2s.")),
            *([] if options.jokers else [_house("jokers", _)]),
        ),
    )


def _wins(options: Options, _: Language) -> RulesPage:
    agari = _("**Agari, 1 point**: your own play or draw completes your hand.")
    if options.agari_each:
        agari = house(
            _("**Agari, 1 point an opponent**: your own play or draw completes your hand.")
        )
    return RulesPage(
        _("🎂 Three ways to score"),
        lessons.wins,
        _(
            "For 12/28: hold 12 2 8 for an Agari, take an opponent's 8 for a Direct, or "
            "answer their Agari with a Kaeshi."
        ),
        (
            together(
                _,
                agari,
                ours(_("A hand that is dealt complete counts too.")),
            ),
            _(
                "**Direct, 2 points**: an opponent plays a number of your birthday, and "
                "with it your hand is complete."
            ),
            together(
                _,
                _("**Kaeshi, 4 points**: someone declares while your hand is complete too."),
                reading(_("Against a Direct it is 6, and either way the declarer gets nothing.")),
            ),
            together(
                _,
                _("**The first to 15 points wins.** Nobody ever loses points."),
                ours(_("Short matches go to 5 or 10.")),
            ),
        ),
    )


def _claims(_: Language) -> RulesPage:
    return RulesPage(
        _("🎂 Nobody has to be fast"),
        None,
        None,
        (
            ours(_("When you can score, a green 🎂 button lights up in your hand.")),
            _(
                "You may hold an Agari, hoping for a Direct, until the player just before "
                "you is about to move."
            ),
            ours(_("Play stops to ask you at that last call, and for every Direct and Kaeshi.")),
            ours(_("If you don't answer in time, the win is claimed for you.")),
            ours(_("The others aren't told who is being asked: all they can notice is a delay.")),
        ),
        _("These are Toyon's beginner rules. This bot is an unofficial fan work."),
    )
