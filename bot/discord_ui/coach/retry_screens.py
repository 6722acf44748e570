"""Try again: the hand as it was, and how a new choice compares."""

from functools import partial
from typing import Any

from bot.coach.findings import Finding
from bot.coach.retries import Comparison, RetryVerdict
from bot.coach.store import OwnMatch
from bot.discord_ui.coach import routes, words
from bot.discord_ui.games.game_ui import Picks
from bot.discord_ui.games.hand_buttons import OFFERS_A_ROW, HandButtons
from bot.discord_ui.games.names import seat_labels
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext, fitted
from bot.discord_ui.kit.screen import Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.locales import N_, Language

_VERDICTS = {
    RetryVerdict.ADVISED: N_("🎉 That's the coach's move"),
    RetryVerdict.AS_GOOD: N_("🎉 As good as the coach's move"),
    RetryVerdict.BETTER: N_("👍 Better, but not the best"),
    RetryVerdict.PLAYED: N_("🔁 That's the move that you made"),
    RetryVerdict.ALIKE: N_("🤔 Much the same as your move"),
    RetryVerdict.WORSE: N_("📉 Worse than your move"),
}


def hand_screen(
    match: OwnMatch, mistake: Finding, picks: Picks, page: int, context: RenderContext
) -> Screen:
    return fitted(partial(_hand, match, mistake, picks, page), context)


def _hand(
    match: OwnMatch, mistake: Finding, picks: Picks, page: int, context: RenderContext
) -> Screen:
    _, game, decision = context.language, GAME_UIS[match.game], match.decisions[mistake.decision]
    view, where = decision.view, (match.id, mistake.decision)
    hand = game.hand(view, picks, seat_labels(match.result, _), context)
    hand = hand._replace(offers=[*hand.offers, *game.coach.more_offers(view, _)])
    buttons = HandButtons(hand, picks, page, partial(routes.MOVE, *where))
    offers = buttons.offers()
    above = lines(
        small("🔎 " + _("Try again. Nothing here changes the match.")),
        words.table(match, decision, context),
    )
    below = lines(
        hand.prospects,
        hand.lead and f"## {hand.lead}",
        f"👉 **{hand.prompt}**".replace("\n", " "),
    )
    return screen(
        f"{above}\n\n{below}",
        *buttons.cards(partial(routes.CARD, *where)),
        buttons.pager(partial(routes.TURN_PAGE, *where)),
        row(*offers[:OFFERS_A_ROW]),
        row(
            *offers[OFFERS_A_ROW:], Button(_("Back"), routes.PAGE(match.id, _page(match, mistake)))
        ),
        framed=False,
    )


def comparison_screen(
    match: OwnMatch, mistake: Finding, action: Any, found: Comparison, context: RenderContext
) -> Screen:
    _, game = context.language, GAME_UIS[match.game]
    view, played, _history = match.decisions[mistake.decision]

    def described(move: Any) -> str:
        return game.coach.describe(view, move, context)

    assert match.review
    page = _page(match, mistake)
    has_next = page + 1 < len(match.review.findings)
    onward = Button(_("Next"), routes.PAGE(match.id, page + 1))
    return screen(
        lines(small(words.title(match, _)), "### " + _(_VERDICTS[found.verdict])),
        lines(
            _("Now: {move}", move=described(action)),
            None
            if found.verdict is RetryVerdict.PLAYED
            else _("In the match: {move}", move=described(played)),
        ),
        lines(*_differences(match, found, _)),
        row(
            Button(_("Try again"), routes.TRY_AGAIN(match.id, mistake.decision)),
            onward if has_next else None,
            Button(_("Back"), routes.PAGE(match.id, page)),
        ),
        accent=game.accent,
    )


def _differences(match: OwnMatch, found: Comparison, _: Language) -> list[str]:
    sentences, points = [], words.about(found.gained, _)
    if found.gained > 0:
        sentences.append(_("That gains **{points}** on your move.", points=points))
    elif found.gained < 0:
        sentences.append(_("That loses **{points}** more than your move.", points=points))
    if found.behind:
        behind = words.about(found.behind, _)
        sentences.append(_("The coach's move is **{points}** better.", points=behind))
        sentences.append(words.why(match, found.reason, _("This move"), _))
    elif found.verdict in (RetryVerdict.ALIKE, RetryVerdict.WORSE):
        sentences.append(_("Its results vary too much to compare it with the coach's move."))
    return sentences


def _page(match: OwnMatch, mistake: Finding) -> int:
    assert match.review
    return match.review.findings.index(mistake)
