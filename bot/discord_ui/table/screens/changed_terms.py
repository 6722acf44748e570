"""A lobby's changed terms, and the code by which the Join button records the terms shown."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import SEAT_MARKS
from bot.discord_ui.games.terms import CLOCKS, LEVELS, PACES
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.text import clip, countdown, lines, plain, small
from bot.discord_ui.themes import OWN_LISTS, theme_name
from bot.league.themes import with_id
from bot.locales import Language
from bot.rules import GAMES
from bot.tables.table import Offer, Terms
from bot.tables.view import TableView

_THEME_NAME_LIMIT = 20
"""Short, because one line may name a different theme for each of six players."""


def offer_code(terms: Terms) -> str:
    """Encode the terms that can change while a lobby is open, for the Join button's `custom_id`."""
    offer, rules = terms.offer, GAMES[terms.game]
    theme_id = OWN_LISTS.id if offer.theme_id is None else offer.theme_id
    length, chosen = (
        offer.options[rules.length_option],
        house_rules.to_code(terms.game, offer.options),
    )
    return ",".join(map(str, (int(offer.rated), length, chosen, theme_id, offer.theme_size)))


def read_offer(code: str, terms: Terms) -> Offer:
    """The terms that a lobby showed when its Join button had this code."""
    rules = GAMES[terms.game]
    try:
        rated, length, chosen, theme_id, theme_size = map(int, code.split(","))
        options = {**terms.options, rules.length_option: length}
        rules.check_options(options)
    except ValueError:
        raise Outdated from None
    shown = replace(terms, options=options).with_house_rules(
        house_rules.from_code(terms.game, chosen)
    )
    return replace(
        replace(shown, rated=bool(rated)).offer,
        theme_id=None if theme_id == OWN_LISTS.id else theme_id,
        theme_size=theme_size,
    )


def changed_terms(view: TableView, _: Language) -> str | None:
    """A line for each term that differs from what some player agreed to, as old → new."""
    agreed = {seat: p.agreed_to for seat, p in enumerate(view.players) if p.agreed_to}
    if not (agreed and view.accept_by):
        return None
    new, *olds = (dict(_in_words(offer, view, _)) for offer in (view.terms.offer, *agreed.values()))
    waits = _(
        "Start waits for {players} to accept or leave. The wait ends {when}.",
        players="".join(SEAT_MARKS[seat] for seat in agreed),
        when=countdown(view.accept_by),
    )
    changes = (_change(term, (old[term] for old in olds), value) for term, value in new.items())
    return lines("⚠️ **" + _("The terms have changed") + "**", *changes, small(waits))


def _change(term: str, olds: Iterable[str], new: str) -> str | None:
    differing = [old for old in dict.fromkeys(olds) if old != new]
    return f"{term}: {' / '.join(differing)} → **{new}**" if differing else None


def _in_words(offer: Offer, view: TableView, _: Language) -> Iterator[tuple[str, str]]:
    game, rules = GAME_UIS[view.terms.game], GAMES[view.terms.game]
    yield _("Stakes"), _("rated") if offer.rated else _("casual")
    yield _("Length"), game.length(rules.read_options(offer.options), _).label
    for name in rules.house_rules:
        default, allowed = rules.options[name]
        value = offer.options.get(name, default)
        shown = _("off") if value == default else _("on")
        yield _(game.house_rules[name].title), shown if len(allowed) == 2 else str(value)
    yield _("Theme"), _theme(offer, view, _)
    yield _("Suggest"), _("on") if offer.has_suggest else _("off")
    yield _("Clock"), _(CLOCKS[offer.clock])
    yield _("Computers"), _(LEVELS[offer.level])
    yield _("Pace"), _(PACES[offer.pace]) if offer.pace else _("usual")


def _theme(offer: Offer, view: TableView, _: Language) -> str:
    if offer.theme_id is None:
        return theme_name(OWN_LISTS, _)
    if (theme := with_id(view.themes, offer.theme_id)) is None:
        return _("a theme that was deleted")
    return f"{plain(clip(theme_name(theme, _), _THEME_NAME_LIMIT))} ({offer.theme_size:,})"
