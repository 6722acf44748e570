"""A lesson's screens: the idea of a step, and below it the hand as a match would show it.

The step's task takes the place of the hand's prompt. Tips, Suggest and More are left out.
"""

from functools import partial
from typing import Any

from bot.discord_ui.games.hand_buttons import OFFERS_A_ROW, HandButtons
from bot.discord_ui.games.hand_clicks import Selection
from bot.discord_ui.games.lesson_ui import LessonStep
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.screen import (
    BLURPLE,
    GREEN,
    Button,
    Divider,
    Screen,
    row,
    rows,
    screen,
)
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.routes import LESSON, PRACTICE
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens import players
from bot.discord_ui.table.screens.buttons import not_yet_button
from bot.rules.script import Act
from bot.tables.view import TableView


def asked_for(view: TableView, number: int) -> Any:
    """The action that a step asks for, or None if it asks for the next round."""
    script = GAME_UIS[view.terms.game].lesson.script
    line = script.lines[script.stops[number]]
    return line.action if isinstance(line, Act) else None


def words(view: TableView, number: int, context: RenderContext) -> LessonStep:
    """A step's texts as its reader sees them. Steps are numbered from 0."""
    _, lesson = context.language, GAME_UIS[view.terms.game].lesson
    values = lesson.values(view.game, asked_for(view, number), context)
    english = lesson.steps[number]
    return english._replace(
        idea=_(english.idea, **values),
        task=_(english.task, **values),
        why_not=english.why_not and _(english.why_not, **values),
    )


def step(
    view: TableView,
    number: int,
    selection: Selection,
    context: RenderContext,
    notice: str | None = None,
) -> Screen:
    _, game, said = context.language, GAME_UIS[view.terms.game], words(view, number, context)
    title = _(
        "{game} lesson · {step} of {steps}",
        game=game.title(_),
        step=number + 1,
        steps=len(game.lesson.steps),
    )
    idea = lines(f"### {game.emoji} {title}", said.idea)
    task = lines(notice and f"⚠️ {notice}", f"👉 **{said.task}**")
    if view.round_is_over:
        onward = Button(_("Next round"), routes.NEXT_ROUND(view.id, len(view.points)), GREEN)
        result = game.lesson.result(view.game, context)
        return screen(idea, Divider(), result, task, row(onward), framed=False)

    shown = game.hand(view.game, selection.picks, players.names(view, _), context)
    question = (view.id, view.question_id)
    own = HandButtons(shown, selection.picks, 0, partial(routes.MOVE, *question))
    go_on = [] if view.is_asked else [not_yet_button(view, _)]
    # The first step has no moves to tell, and the line about the deal would only distract.
    moves = max(len(view.players), view.unseen) if number else 0
    table = lines(
        *map(small, players.seats(view, context) if said.shows_seats else ()),
        players.latest_moves(view, context, moves, "> -#"),
    )
    turn = lines(
        shown.prospects if said.shows_prospects else None, shown.lead and f"## {shown.lead}", task
    )
    return screen(
        idea,
        Divider(),
        table,
        turn,
        *own.cards(partial(routes.CARD, *question)),
        *rows([*own.offers(), *go_on], OFFERS_A_ROW),
        framed=False,
    )


def ending(view: TableView, context: RenderContext) -> Screen:
    _, name = context.language, view.terms.game
    lesson = GAME_UIS[name].lesson
    values = lesson.values(view.game, None, context)
    other_lessons = (
        Button(_("Learn {game}", game=ui.title(_)), LESSON(other))
        for other, ui in GAME_UIS.items()
        if other != name
    )
    return screen(
        lines("### " + _("🏆 You win!"), _(lesson.ending, **values)),
        Divider(),
        lesson.result(view.game, context),
        Divider(),
        _(lesson.afterword, **values),
        row(Button(_("Play a match"), PRACTICE(name), BLURPLE), lesson.invitation(_)),
        row(*other_lessons),
        framed=False,
    )
