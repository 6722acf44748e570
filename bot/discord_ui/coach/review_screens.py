"""A review: its progress, and then one finding a page."""

from functools import partial

from bot.coach.findings import Finding, Review
from bot.coach.registry import COACHES
from bot.coach.store import OwnMatch
from bot.discord_ui.coach import routes, words
from bot.discord_ui.games.names import seat_labels
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext, fitted
from bot.discord_ui.kit.screen import (
    BLURPLE,
    GREY,
    Button,
    Divider,
    Row,
    Screen,
    row,
    screen,
)
from bot.discord_ui.kit.text import countdown, lines, small
from bot.locales import Language

PROGRESS_STEPS = 10


def progress_screen(match: OwnMatch, progress: float, _: Language) -> Screen:
    done = int(progress * PROGRESS_STEPS)
    return _waiting(
        match,
        lines(
            "### 🔎 " + _("Going through your decisions…"),
            "🟩" * done + "▫️" * (PROGRESS_STEPS - done),
            small(_("Tables in play come first, so this can take a little while.")),
        ),
        Button(_("Refresh"), routes.PAGE(match.id, 0)),
        _,
    )


def failure_screen(match: OwnMatch, _: Language) -> Screen:
    again = Button(_("Review"), routes.PAGE(match.id, 0))
    return _waiting(match, _("The coach was interrupted. Please try again."), again, _)


def _waiting(match: OwnMatch, text: str, button: Button, _: Language) -> Screen:
    heading = small(words.title(match, _))
    return screen(lines(heading, text), row(button), accent=GAME_UIS[match.game].accent)


def review_screen(match: OwnMatch, review: Review, page: int, context: RenderContext) -> Screen:
    return fitted(partial(_page, match, review, page), context)


def _page(match: OwnMatch, review: Review, page: int, context: RenderContext) -> Screen:
    _, accent = context.language, GAME_UIS[match.game].accent
    title, footnote = small(words.title(match, _)), _footnote(match, review, _)
    if not review.judged:
        nothing = _("You made no choice of your own in this match, so there is nothing to review.")
        return screen(lines(title, nothing), accent=accent)
    clean = None if review.mistakes else lines(*_no_mistakes(_))
    if not review.findings:
        return screen(lines(title, clean), footnote, accent=accent)
    page = min(max(page, 0), len(review.findings) - 1)
    finding = review.findings[page]
    again = Button(_("Try again"), routes.TRY_AGAIN(match.id, finding.decision))
    return screen(
        lines(title, clean, "### " + _heading(review, page, _)),
        _position(match, finding, context),
        Divider(),
        _verdict(match, finding, context, is_best=finding is review.best),
        row(again) if finding is not review.best else None,
        _tabs(match, review, page, _),
        None if page else footnote,
        accent=accent,
    )


def _no_mistakes(_: Language) -> tuple[str, str]:
    return (
        "### ✅ " + _("No clear mistakes"),
        _("I found no move that would clearly have done much better than yours."),
    )


def _heading(review: Review, page: int, _: Language) -> str:
    if page == len(review.mistakes):
        return "⭐ " + _("Your best decision")
    return "🔎 " + _("Mistake {n} of {count}", n=page + 1, count=len(review.mistakes))


def _position(match: OwnMatch, finding: Finding, context: RenderContext) -> str:
    _, game, decision = context.language, GAME_UIS[match.game], match.decisions[finding.decision]
    hand = game.hand(decision.view, frozenset(), seat_labels(match.result, _), context)
    cards = " ".join(card.picture or card.label for card in hand.cards)
    position = game.position(decision.view, context)
    own = lines(hand.prospects, position, _("Your cards {cards}", cards=cards))
    return f"{words.table(match, decision, context)}\n\n{own}"


def _verdict(match: OwnMatch, finding: Finding, context: RenderContext, *, is_best: bool) -> str:
    _, (view, played, _history) = context.language, match.decisions[finding.decision]
    describe, points = GAME_UIS[match.game].coach.describe, words.about(finding.points, _)
    own = _("Your move: {move}", move=describe(view, played, context))
    other = describe(view, finding.other, context)
    if is_best:
        return lines(
            f"⭐ {own}",
            "💡 " + _("The usual move: {move}", move=other),
            "📈 " + _("You gained **{points}**.", points=points),
            words.why(match, finding.reason, _("The usual move"), _),
        )
    return lines(
        f"❌ {own}",
        "✅ " + _("Better: {move}", move=other),
        "📉 " + _("It cost **{points}**.", points=points),
        words.why(match, finding.reason, _("Your move"), _),
    )


def _tabs(match: OwnMatch, review: Review, page: int, _: Language) -> Row | None:
    labels = [str(number) for number in range(1, len(review.mistakes) + 1)]
    labels += ["⭐ " + _("Best")] if review.best else []
    tabs = [
        Button(label, routes.PAGE(match.id, number), BLURPLE if number == page else GREY)
        for number, label in enumerate(labels)
    ]
    return row(*tabs) if len(tabs) > 1 else None


def _footnote(match: OwnMatch, review: Review, _: Language) -> str:
    judged = _.plural(
        "{n} decision, judged only by what you could see at the time.",
        "{n} decisions, judged only by what you could see at the time.",
        review.judged,
    )
    least = _("Slips of under {n:g} points are left out.", n=COACHES[match.game].least_cost)
    notes = [judged, _(GAME_UIS[match.game].coach.points), least]
    if match.expires_at:
        notes.append(_("This review will be deleted {when}.", when=countdown(match.expires_at)))
    return lines(*map(small, notes))
