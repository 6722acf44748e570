"""What everyone sees of a Kinotake round."""

from bot.discord_ui.games.kinotake.cards import BONUS_STAR, banner, faces, flavour_name, side_text
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.text import lines, pts
from bot.locales import Language
from bot.rules.kinotake.state import LIMIT, Phase
from bot.rules.kinotake.view import View

_GAUGE = "🟩🟩🟩🟩🟨🟨🟧🟥"


def headline(view: View, _: Language) -> str:
    played = _("Round {round} of {rounds}", round=view.round, rounds=view.rounds)
    is_war = view.phase in (Phase.HOLY_WAR, Phase.BURST)
    return f"{played} · " + _("Holy war") if is_war else played


def gauge(count: int) -> str:
    """A block for each 8 points begun, so the red one shows from 57."""
    lit = min(len(_GAUGE), -(-count * len(_GAUGE) // LIMIT))
    return _GAUGE[:lit] + "▫️" * (len(_GAUGE) - lit)


def position(view: View, context: RenderContext) -> str:
    _ = context.language
    assert view.bonus.flavour
    return lines(
        f"{gauge(view.count)} " + _("Count **{count}**/{limit}", count=view.count, limit=LIMIT),
        None if view.phase is Phase.GIFTS else _top(view, context),
        _(
            "Bonus {card} {flavour}{star} scores ×2",
            card=faces((view.bonus,), context),
            flavour=flavour_name(view.bonus.flavour, _),
            star=BONUS_STAR,
        ),
    )


def _top(view: View, context: RenderContext) -> str:
    _, top = context.language, view.options.on_the_pile(view.pile)[-1:]
    if not top:
        return _("The pile is empty · next: **any set**")
    follows = side_text(view.pile_side.opposite, _) if view.pile_side else _("any set")
    return _("Top card {card} · next: **{follows}**", card=faces(top, context), follows=follows)


def seat(view: View, index: int, context: RenderContext) -> str:
    _, side = context.language, view.banners[index]
    held = _.plural("{n} card", "{n} cards", view.held[index])
    total = pts(view.totals[index], _)
    return f"{banner(side, context.emojis) if side else '❔'} {held} · {total}"


def waiting(view: View, index: int, context: RenderContext) -> str:
    _, name = context.language, context.names[index]
    match view.phase:
        case Phase.FACTIONS:
            return _("{name} is choosing a faction", name=name)
        case Phase.BURST:
            return _.plural(
                "{name} must throw away {n} card",
                "{name} must throw away {n} cards",
                view.owed,
                name=name,
            )
        case Phase.GIFTS:
            return _("{name} is handing out cards", name=name)
    return _("{name}'s turn", name=name)
