"""The help page, which lists every command, and a page of a game's rules."""

from collections.abc import Mapping

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.rules_page import HOUSE, OURS, READING, RulesPage
from bot.discord_ui.kit.paging import page_buttons
from bot.discord_ui.kit.router import Route
from bot.discord_ui.kit.screen import GREEN, Button, Divider, Picture, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.routes import PRACTICE, RULES
from bot.locales import Language

PAGE: Route[str, int, int] = Route("rules.page", str, int, int)
"""The game, the page counted from 1, and the code of the house rules to describe."""

_ACCENT = 0xFFCF3F


def help_screen(_: Language) -> Screen:
    return screen(
        lines(
            "### " + _("Two card games, with friends or computers"),
            *(_(game.help_line) for game in GAME_UIS.values()),
            small(_("New here? `/kinotake rules` and `/toyon rules` lead to a practice match.")),
        ),
        row(*(Button(_(game.rules_title), RULES(name)) for name, game in GAME_UIS.items())),
        *_section(
            _("At a table"),
            _("`/table hand`, `list`: show your hand, or all your tables"),
            _("`/table leave`: hand your seat to a computer"),
            _("`/table stop`: vote to stop"),
            _("`/table kick`: remove a player, as host or moderator"),
        ),
        *_section(
            _("Tournaments"),
            _("`/tournament create`, `remove`, `cancel`: run one, with Manage Events"),
            _("`/tournament status`, `leave`, `list`: your place, withdrawing, and past champions"),
        ),
        *_section(
            _("Your birthday list for Toyon"),
            _("`/toyon roster add`, `paste`, `import`: add one, many, or a file"),
            _("`/toyon roster list`, `pick`: see them, and choose the 15 in play"),
            _("`/toyon roster edit`, `remove`, `clear`: change or delete"),
            _("`/toyon roster export`, `share`: save a file, or post your 15"),
            _("`/toyon theme create`, `list`, `show`, `delete`: lists that a server shares"),
        ),
        *_section(
            _("Results"),
            _("`/leaderboard`, `/season list`: standings now, and past seasons"),
            _("`/stats`, `/history`: your record, and past matches"),
            _("**Review**, after a match or in `/history`: your mistakes, to try again"),
        ),
        *_section(
            _("Settings and your data"),
            _("`/settings`, `/season end`, `rename`: for the server's managers"),
            _("`/mod exclude`, `restore`, `hide-names`, `log`: moderate the league"),
            _("`/privacy export`, `delete`: get or erase what I keep about you"),
        ),
        small(_("The rules, your birthday list, `/privacy` and `/help` work in DMs too.")),
    )


def _section(title: str, *entries: str) -> tuple[Divider, str]:
    return Divider(), lines(f"**{title}**", *entries)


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
            *map(small, _legend(body + in_force, _)),
            small(page.credit),
        ),
        row(
            *page_buttons(number - 1, number < len(pages), turn, _("Back"), _("Next")),
            Button(_("Practice"), PRACTICE(game), GREEN),
        ),
        accent=_ACCENT,
    )


def _legend(body: str, _: Language) -> list[str]:
    meanings = {
        READING: _("our reading of the published rules"),
        OURS: _("added by this bot"),
        HOUSE: _("a house rule here"),
    }
    return [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in body]
