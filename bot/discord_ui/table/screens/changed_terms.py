"""A lobby's changed terms, and the code by which the Join button records the terms shown."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.games.terms import CLOCKS, LEVELS, PACES
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.text import clip, countdown, lines, plain, small
from bot.discord_ui.themes import OWN_LISTS, theme_name
from bot.league.themes import with_id
from bot.locales import Language
from bot.rules import GAMES
from bot.tables.terms import Offer, Terms
from bot.tables.view import TableView

_THEME_NAME_LIMIT = 20
_MOST_OLD_VALUES = 2
"""Each of six players may have joined on different terms, which would not fit in a lobby."""


def offer_code(game: str, offer: Offer) -> str:
    """For a Join or Accept button's id: the terms that can change while a lobby is open."""
    length = offer.options[GAMES[game].length_option]
    chosen = house_rules.to_code(game, offer.options)
    theme_id = OWN_LISTS.id if offer.theme_id is None else offer.theme_id
    theme = theme_id, offer.theme_size, offer.theme_revision
    return ",".join(map(str, (int(offer.rated), length, chosen, *theme, offer.computers)))


def read_offer(code: str, terms: Terms) -> Offer:
    """The terms that were shown beside a button with this code."""
    rules = GAMES[terms.game]
    try:
        rated, length, chosen, theme_id, size, revision, computers = map(int, code.split(","))
        options = {**terms.options, rules.length_option: length}
        rules.check_options(options)
    except ValueError:
        raise Outdated from None
    shown = replace(terms, options=options).with_house_rules(
        house_rules.from_code(terms.game, chosen)
    )
    return replace(
        replace(shown, rated=bool(rated)).offer(computers),
        theme_id=None if theme_id == OWN_LISTS.id else theme_id,
        theme_size=size,
        theme_revision=revision,
    )


def changed_terms(view: TableView, context: RenderContext) -> str | None:
    _ = context.language
    names = [context.names[seat] for seat, player in enumerate(view.players) if player.agreed_to]
    if not names:
        return None
    return lines(
        "⚠️ **" + _("The terms have changed") + "**",
        changes(view, _),
        _("Yet to accept: {players}", players=_(", ").join(names)),
        deadline(view, _),
    )


def changes(view: TableView, _: Language) -> str:
    """A line for each term that differs from what some player agreed to, as old → new."""
    now, agreed = view.offer, [player.agreed_to for player in view.players if player.agreed_to]
    new, *olds = (dict(_in_words(offer, view, _)) for offer in (now, *agreed))
    has_new_dates = any(
        old.theme_id == now.theme_id and old.theme_revision != now.theme_revision for old in agreed
    )
    return lines(
        *(_change(term, (old[term] for old in olds), value, _) for term, value in new.items()),
        _("The theme's birthdays have changed.") if has_new_dates else None,
    )


def deadline(view: TableView, _: Language) -> str | None:
    """Nothing is redrawn when the wait ends, so these words must stay true afterwards."""
    if view.accept_by is None:
        return None
    when = countdown(view.accept_by)
    return small(_("Deadline: {when}. After it, the match can start anyway.", when=when))


def _change(term: str, olds: Iterable[str], new: str, _: Language) -> str | None:
    differing = [old for old in dict.fromkeys(olds) if old != new]
    if len(differing) > _MOST_OLD_VALUES:
        differing[_MOST_OLD_VALUES:] = ["…"]
    old = " / ".join(differing)
    return _("{term}: {old} → **{new}**", term=term, old=old, new=new) if differing else None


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
    yield _("Computers"), str(offer.computers)
    yield _("Computers' level"), _(LEVELS[offer.level])
    yield _("Pace"), _(PACES[offer.pace]) if offer.pace else _("usual")


def _theme(offer: Offer, view: TableView, _: Language) -> str:
    if offer.theme_id is None:
        return theme_name(OWN_LISTS, _)
    if (theme := with_id(view.themes, offer.theme_id)) is None:
        return _("a theme that was deleted")
    return f"{plain(clip(theme_name(theme, _), _THEME_NAME_LIMIT))} ({offer.theme_size:,})"
