"""A player's hand. On a phone it pushes the table off the screen, so it repeats the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.discord_ui.games.game_ui import Hand, Picks
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.screen import (
    BLURPLE,
    BUTTONS_A_ROW,
    GREEN,
    GREY,
    Button,
    Row,
    Screen,
    row,
    rows,
    screen,
)
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens import players
from bot.discord_ui.table.screens.board import come_back_button
from bot.discord_ui.table.screens.lobby import birthdays_button
from bot.locales import Language
from bot.tables.table import Status
from bot.tables.view import TableView

MOVES_SHOWN = 4
CARDS_UNPAGED = 25
CARDS_A_PAGE = 20
"""A row fewer than fit unpaged, which makes room for the paging buttons."""
CARDS_WITH_PICTURES = 15
PICTURES_A_ROW = 3
"""A phone fits five buttons to a row, but only three that have a picture beside the label."""
OFFERS_A_ROW = 4


@dataclass(frozen=True, slots=True)
class Selection:
    """What a player has tapped so far in answer to one question."""

    question_id: int = -1
    picks: Picks = frozenset()
    page: int = 0
    suggested: str | None = None
    """The move that Suggest has marked."""


def to_bits(picks: Picks) -> int:
    return sum(1 << index for index in picks)


def from_bits(bits: int, cards: int) -> Picks:
    return frozenset(index for index in range(cards) if bits >> index & 1)


def hand(
    view: TableView, selection: Selection, context: RenderContext, notes: Sequence[str] = ()
) -> Screen:
    _, game = context.language, GAME_UIS[view.terms.game]
    if view.round_is_over or view.status is Status.CLOSED:
        return _between_rounds(view, context, notes)
    assert view.seat is not None
    shown = game.hand(view.game, selection.picks, players.names(view, _), context)
    may_act = not view.players[view.seat].away and view.status is not Status.STOPPING
    pages = _pages(len(shown.cards))
    page = min(selection.page, len(pages) - 1)
    cards = _cards(view, shown, pages[page], selection, may_act)
    emojis = (shown.cards[index].emoji for index in pages[page])
    art = " ".join(emoji for emoji in emojis if emoji and emoji.startswith("<"))
    a_row = PICTURES_A_ROW if any(card.emoji for card in cards) else BUTTONS_A_ROW
    # Disabled buttons are faded, so the pictures go in the text unless a button shows one clearly.
    on_buttons = any(card.emoji and not card.disabled for card in cards)
    pictures = _("Your cards {cards}", cards=art) if art and not on_buttons else None
    heading = players.title(view, _) + ("" if view.terms.rated else " · " + _("Casual"))
    text = "\n\n".join(
        part
        for part in (
            lines(small(heading), game.position(view.game, context)),
            lines(players.seats(view, context), players.latest_moves(view, context, MOVES_SHOWN)),
            lines(pictures, shown.prospects, _status(view, shown, context), *notes),
        )
        if part
    )
    pager, controls = _pager(view, page, pages), _controls(view, shown, selection, may_act, _)
    return screen(text, *rows(cards, a_row), pager, *controls, framed=False)


def has_suggest(view: TableView) -> bool:
    return view.terms.has_suggest or GAME_UIS[view.terms.game].needs_suggest(view.game)


def page_of(index: int, cards: int) -> int:
    return next(number for number, page in enumerate(_pages(cards)) if index in page)


def _pages(cards: int) -> list[range]:
    size = CARDS_UNPAGED if cards <= CARDS_UNPAGED else CARDS_A_PAGE
    return [range(start, min(cards, start + size)) for start in range(0, cards or 1, size)]


def _status(view: TableView, shown: Hand, context: RenderContext) -> str:
    _ = context.language
    assert view.seat is not None
    me, waiting = view.players[view.seat], players.waiting(view, context)
    if view.status is not Status.PLAYING:
        return waiting
    if me.kicked:
        return lines(waiting, _("🤖 A moderator has given your seat to the computer."))
    if me.away:
        return lines(waiting, _("🤖 The computer is playing your seat."))
    if view.is_asked:
        return lines(f"👉 **{shown.prompt}**".replace("\n", " "), players.time_left(view, _))
    late = _("⏱️ You ran out of time, so the computer moved for you.")
    return lines(waiting, shown.prompt and f"✨ **{shown.prompt}**", late * me.ran_out_of_time)


def _cards(
    view: TableView, shown: Hand, page: range, selection: Selection, may_act: bool
) -> list[Button]:
    question = (view.id, view.question_id)
    pictured = len(shown.cards) <= CARDS_WITH_PICTURES
    buttons = []
    for index in page:
        (label, emoji, usable, move), picked = shown.cards[index], index in selection.picks
        custom_id = routes.MOVE(*question, 0, move) if move else routes.CARD(*question, index)
        style, emoji = BLURPLE if picked else GREY, emoji if pictured else None
        buttons.append(Button(label, custom_id, style, emoji, disabled=not (usable and may_act)))
    return buttons


def _pager(view: TableView, page: int, pages: list[range]) -> Row | None:
    if len(pages) == 1:
        return None
    return row(
        *(
            Button(
                f"{cards.start + 1}–{cards.stop}",
                routes.TURN_PAGE(view.id, view.question_id, 0, number),
                BLURPLE if number == page else GREY,
            )
            for number, cards in enumerate(pages)
        )
    )


def _controls(
    view: TableView, shown: Hand, selection: Selection, may_act: bool, _: Language
) -> list[Row | None]:
    question = (view.id, view.question_id, to_bits(selection.picks))
    offers = [
        Button(
            offer.label,
            routes.MOVE(*question, offer.move),
            GREEN if offer.commits else GREY,
            "💡" if offer.move == selection.suggested else offer.emoji,
            disabled=not offer.enabled,
        )
        for offer in (shown.offers if may_act else ())
    ]
    if len(offers) > OFFERS_A_ROW:
        # Beside 25 cards, two rows of offers leave room for one more component.
        return [row(*offers[:OFFERS_A_ROW]), row(*offers[OFFERS_A_ROW:], _refresh(view, _))]
    asked = may_act and view.is_asked
    suggest = Button(_("Suggest"), routes.SUGGEST(view.id, view.question_id), disabled=not asked)
    return [
        row(*offers, _come_back(view, _)),
        row(suggest if has_suggest(view) else None, _refresh(view, _), birthdays_button(view, _)),
    ]


def _between_rounds(view: TableView, context: RenderContext, notes: Sequence[str]) -> Screen:
    _ = context.language
    if view.status is Status.CLOSED:
        return screen(_("The match is over."), framed=False)
    status = players.waiting(view, context) or _("The round is over. The next deal is coming up.")
    return screen(lines(status, *notes), row(_come_back(view, _), _refresh(view, _)), framed=False)


def _come_back(view: TableView, _: Language) -> Button | None:
    assert view.seat is not None
    me = view.players[view.seat]
    return None if me.kicked else come_back_button(view, _, away=me.away)


def _refresh(view: TableView, _: Language) -> Button:
    return Button(_("Refresh"), routes.REFRESH(view.id))
