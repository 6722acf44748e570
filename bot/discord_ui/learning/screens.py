"""A page of a game's rules."""

from collections.abc import Mapping

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.rules_page import HOUSE, OURS, READING, RulesPage
from bot.discord_ui.kit.paging import page_buttons
from bot.discord_ui.kit.router import Route
from bot.discord_ui.kit.screen import Button, Picture, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.routes import PRACTICE
from bot.locales import Language

PAGE: Route[str, int, int] = Route("rules.page", str, int, int)
"""The game, the page counted from 1, and the code of the house rules to describe."""

_ACCENT = 0xFFCF3F


def page_screen(
    game: str,
    changed: Mapping[str, int],
    pages: tuple[RulesPage, ...],
    number: int,
    picture: bytes | None,
    _: Language,
) -> Screen:
    page = pages[number - 1]

    def turn(index: int) -> str:
        return PAGE(game, index + 1, house_rules.to_code(game, changed))

    body = lines(*(f"- {point}" for point in page.points))
    in_force = house_rules.described(game, changed, _) if number == 1 else ""
    return screen(
        lines(
            small(f"{_(GAME_UIS[game].rules_title)} · {number}/{len(pages)}"), f"### {page.title}"
        ),
        Picture(f"{game}-{number}.png", picture, page.example or page.title) if picture else None,
        small(page.example),
        body,
        in_force,
        lines(
            *map(small, _legend(body + in_force, number == len(pages), _)),
            small(page.credit),
        ),
        row(
            *page_buttons(number - 1, number < len(pages), turn, _("Back"), _("Next")),
            Button(_("Practice"), PRACTICE(game)),
        ),
        accent=_ACCENT,
    )


def _legend(shown: str, is_last: bool, _: Language) -> list[str]:
    """A house rule's mark is explained where it appears, and the footnotes only at the end."""
    meanings = {HOUSE: _("a house rule here")} if HOUSE in shown else {}
    if is_last:
        meanings |= {READING: _("our reading of the published rules"), OURS: _("added by this bot")}
    return [f"{mark} {meaning}" for mark, meaning in meanings.items()]
