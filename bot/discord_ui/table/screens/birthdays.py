"""My birthdays: the 15 birthdays that a player has at this table."""

from collections.abc import Sequence

from bot.discord_ui.games.toyon.cards import ranks_text, short_name
from bot.discord_ui.kit.screen import Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, small
from bot.discord_ui.routes import ADD_BIRTHDAYS
from bot.discord_ui.themes import theme_title
from bot.locales import Language
from bot.rules.contract import Birthday
from bot.rules.toyon.spelling import spellings
from bot.tables.terms import Terms


def my_birthdays(
    birthdays: Sequence[Birthday], terms: Terms, _: Language, *, started: bool
) -> Screen:
    in_order = sorted(birthdays, key=lambda birthday: (birthday.month, birthday.day))
    listed = lines(
        "### " + _("Your birthdays at this table"), *(_line(b, terms, _) for b in in_order)
    )
    if terms.theme:
        dealt = _("They are dealt from {theme}.", theme=theme_title(terms.theme, _))
        return screen(listed, small(dealt))
    stand_ins = sum(birthday.stand_in for birthday in birthdays)
    filled = _.plural(
        "🎭 marks {n} stand-in from history. Add your own favourites to replace it.",
        "🎭 marks {n} stand-ins from history. Add your own favourites to replace them.",
        stand_ins,
    )
    return screen(
        listed,
        lines(
            small(filled) if stand_ins else None,
            small(_("Changes to your list apply from your next match.")) if started else None,
        ),
        row(Button(_("Add birthdays"), ADD_BIRTHDAYS())),
    )


def _line(birthday: Birthday, terms: Terms, _: Language) -> str:
    jokers = terms.game_options.jokers > 0
    ways = _(" or ").join(
        ranks_text(way.ranks) for way in spellings(birthday.month, birthday.day, jokers)[:2]
    )
    name = plain(short_name(birthday, _)) + " 🎭" * (birthday.stand_in and not terms.theme)
    return f"**{birthday.month}/{birthday.day}** {ways} {name}"
