"""A game's rules as short pages, with a mark on each sentence that is not the published text's."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from bot.discord_ui.kit.router import Route
from bot.discord_ui.kit.screen import GREEN, Button, Picture, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.routes import PRACTICE
from bot.locales import Language

PAGE: Route[str, int] = Route("rules.page", str, int)
"""Turn to a page of a game's rules, counted from 1."""

READING = "†"
OURS = "‡"

_ACCENT = 0xFFCF3F


@dataclass(frozen=True, slots=True)
class RulesPage:
    title: str
    illustration: Callable[[], bytes] | None
    example: str | None
    """What the illustration shows, in words that do as well without it."""
    points: tuple[str, ...]
    credit: str | None = None


def reading(sentence: str) -> str:
    """Mark the best reading of an unclear passage."""
    return _marked(sentence, READING)


def ours(sentence: str) -> str:
    """Mark what this project added."""
    return _marked(sentence, OURS)


def _marked(sentence: str, mark: str) -> str:
    # Japanese puts a note's mark before the full stop, and English after it.
    return f"{sentence[:-1]}{mark}。" if sentence.endswith("。") else sentence + mark


def together(_: Language, *sentences: str) -> str:
    return reduce(lambda one, two: _("{sentence} {next}", sentence=one, next=two), sentences)


def rules_title(game: str, _: Language) -> str:
    return {"kinotake": _("Kinotake rules"), "toyon": _("Toyon rules")}[game]


def page_screen(
    game: str,
    pages: tuple[RulesPage, ...],
    number: int,
    picture: bytes | None,
    _: Language,
    *,
    in_server: bool,
) -> Screen:
    page = pages[number - 1]
    body = lines(*(f"- {point}" for point in page.points))
    return screen(
        lines(small(f"{rules_title(game, _)} · {number}/{len(pages)}"), f"### {page.title}"),
        Picture(f"{game}-{number}.png", picture, page.example or page.title) if picture else None,
        small(page.example),
        body,
        lines(
            *map(small, _legend(body, _)),
            small(page.credit),
            None if in_server else small(_("To practise, open these rules in a server.")),
        ),
        row(
            Button(_("Back"), PAGE(game, number - 1), disabled=number == 1),
            Button(_("Next"), PAGE(game, number + 1), disabled=number == len(pages)),
            Button(_("Practice"), PRACTICE(game), GREEN) if in_server else None,
        ),
        accent=_ACCENT,
    )


def _legend(body: str, _: Language) -> list[str]:
    meanings = {READING: _("our reading of the published rules"), OURS: _("added by this bot")}
    return [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in body]
