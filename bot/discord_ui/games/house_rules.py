"""A game's house rules in words, in a form, and as a number that a button can carry."""

from collections.abc import Mapping
from typing import Any

from discord import ui

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.rules_page import house
from bot.discord_ui.kit.inputs import submitted
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.text import lines
from bot.locales import Language
from bot.rules import GAMES

_TICKED = "changed"


def described(game: str, options: Mapping[str, int], _: Language) -> str:
    """A line for each rule that differs from the default."""
    texts, changed = GAME_UIS[game].house_rules, GAMES[game].changed_rules(options)
    return lines(*(house(_(texts[name].text, n=value)) for name, value in changed.items()))


def named(game: str, options: Mapping[str, int], _: Language) -> str | None:
    """The titles of the rules that differ from the default, on one line. None if none differs."""
    rules, texts = GAMES[game], GAME_UIS[game].house_rules
    titles = [
        _(texts[name].title) + ("" if len(rules.options[name].allowed) == 2 else f" ({value})")
        for name, value in rules.changed_rules(options).items()
    ]
    return house(_(", ").join(titles)) if titles else None


def to_code(game: str, options: Mapping[str, int]) -> int:
    """The house rules as a number, with a decimal digit for each. The default rules are 0.

    The first rule has the lowest digit. A digit is the index of the chosen value.
    """
    rules = GAMES[game]
    return sum(
        rules.options[name].allowed.index(value) * int(10 ** rules.house_rules.index(name))
        for name, value in rules.changed_rules(options).items()
    )


def from_code(game: str, code: int) -> dict[str, int]:
    try:
        rules, chosen = GAMES[game], {}
        for name in rules.house_rules:
            code, digit = divmod(code, 10)
            chosen[name] = rules.options[name].allowed[digit]
    except LookupError:
        raise Outdated from None
    if code:
        raise Outdated
    return rules.changed_rules(chosen)


def form(game: str, options: Mapping[str, int], custom_id: str, note: str, _: Language) -> ui.Modal:
    """The form for house rules. All on/off rules share a field, since a form has at most five."""
    rules, texts = GAMES[game], GAME_UIS[game].house_rules
    modal = ui.Modal(title=_("House rules"), custom_id=custom_id)
    boxes: ui.CheckboxGroup[Any] = ui.CheckboxGroup(custom_id=_TICKED, required=False, min_values=0)
    modal.add_item(
        ui.Label(text=_("Tick the house rules to play with"), description=note, component=boxes)
    )
    for name in rules.house_rules:
        (default, allowed), (label, text) = rules.options[name], texts[name]
        now = options.get(name, default)
        if len(allowed) == 2:
            boxes.add_option(
                label=_(label), value=name, description=_(text), default=now != default
            )
            continue
        radios: ui.RadioGroup[Any] = ui.RadioGroup(custom_id=name)
        for value in sorted(allowed):
            shown = _("{n} (usual)", n=value) if value == default else str(value)
            radios.add_option(label=shown, value=str(value), default=value == now)
        modal.add_item(ui.Label(text=_(label), component=radios))
    boxes.max_values = len(boxes.options)
    return modal


def read_form(game: str, reply: Reply) -> dict[str, int]:
    """The rules that a submitted form changes from the default."""
    rules, fields, chosen = GAMES[game], submitted(reply), {}
    for name in rules.house_rules:
        default, allowed = rules.options[name]
        if len(allowed) == 2:
            chosen[name] = allowed[name in (fields.get(_TICKED) or ())]
        elif (typed := fields.get(name) or str(default)) in map(str, allowed):
            chosen[name] = int(typed)
        else:
            raise Outdated
    return rules.changed_rules(chosen)
