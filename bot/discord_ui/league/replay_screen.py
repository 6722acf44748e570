"""One step of a replay. It is drawn from the match record, so it shows no more than that holds."""

from collections.abc import Sequence

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.router import Outdated, Route
from bot.discord_ui.kit.screen import (
    MOST_CHOICES,
    Button,
    Choice,
    Divider,
    Menu,
    Screen,
    row,
    screen,
)
from bot.discord_ui.kit.text import lines, signed, small
from bot.discord_ui.league import words
from bot.discord_ui.league.access import a_count
from bot.league.record import Record
from bot.locales import Language
from bot.rules import GAMES
from bot.storage.events import load_event

MATCH: Route[int, int] = Route("history.match", int, a_count)
"""A match, and the page of its rounds."""
REPLAY: Route[int, int, int, str] = Route("history.replay", int, a_count, a_count, str)
"""A match, then a round and a step from 0. The last part keeps two buttons' ids apart."""
JUMP: Route[int] = Route("history.round", int)

_LAST_STEP = 1_000_000


def replay_screen(
    match_id: int, record: Record, round_: int, step: int, context: RenderContext
) -> Screen:
    _, game, rounds = context.language, record["game"], record["rounds"]
    if round_ >= len(rounds):
        raise Outdated
    moves = GAMES[game].positions([load_event(game, event) for event in rounds[round_]["events"]])
    last = len(moves) - 1
    step = min(step, last)
    where = _(
        "Round {round}/{rounds} · Move {move}/{moves}",
        round=round_ + 1,
        rounds=len(rounds),
        move=step,
        moves=last,
    )
    told = [GAME_UIS[game].narrate(event, context) for event in moves[step].events]
    earlier = (round_, step - 1) if step else (max(0, round_ - 1), _LAST_STEP)
    later = (round_, step + 1) if step < last else (round_ + 1, 0)

    def button(label: str, to: tuple[int, int], disabled: bool) -> Button:
        return Button(label, REPLAY(match_id, *to, label), disabled=disabled)

    # What happened comes last, next to the buttons, where a thumb is.
    return screen(
        lines(f"### {words.game_name(game, _)} · " + _("Replay"), small(where)),
        GAME_UIS[game].history.position(moves[step].state, context),
        Divider(),
        lines(*told),
        _points(rounds[round_]["score"]["points"], context) if step == last else None,
        row(
            button("|◁", (round_, 0), not step),
            button("◁", earlier, not step and not round_),
            button("▷", later, later[0] == len(rounds)),
            button("▷|", (round_, last), step == last),
        ),
        _round_menu(match_id, round_, len(rounds), _),
        row(Button(_("Back to the scores"), MATCH(match_id, 0))),
    )


def _points(points: Sequence[int], context: RenderContext) -> str:
    return lines(*(f"{context.names[seat]} **{signed(n)}**" for seat, n in enumerate(points) if n))


def _round_menu(match_id: int, current: int, rounds: int, _: Language) -> Menu | None:
    if rounds == 1:
        return None
    first = max(0, min(current - MOST_CHOICES // 2, rounds - MOST_CHOICES))
    choices = tuple(
        Choice(_("Round {number}", number=index + 1), str(index), chosen=index == current)
        for index in range(first, min(rounds, first + MOST_CHOICES))
    )
    return Menu(JUMP(match_id), _("Rounds"), choices)
