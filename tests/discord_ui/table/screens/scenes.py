"""Tables at chosen positions, and their screens. User 1 sits at seat 0."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.discord_ui.emojis import Emojis, emoji_name
from bot.discord_ui.games.hand_clicks import Selection
from bot.discord_ui.kit.screen import Row
from bot.discord_ui.table.screens import results
from bot.discord_ui.table.screens.hand import hand
from bot.discord_ui.table.screens.lobby import lobby
from bot.discord_ui.table.screens.players import context_for
from bot.discord_ui.table.screens.public import board
from bot.league.ledger import Mover
from bot.locales import language
from bot.rules import GAMES
from bot.tables import clocks, play
from bot.tables.table import Seat, Status, Table, Venue
from bot.tables.terms import Terms
from bot.tables.view import view

NOW = datetime(2026, 2, 3, 3, tzinfo=UTC)
NAMES = ("Aoi", "Ben", "Chika", "Dai", "Emi", "Finn")


class NamedArt(Emojis):
    """Art that has been uploaded, in which a card reads as `<hearts4>`."""

    def get(self, subject):
        return f"<{emoji_name(subject).rpartition('_')[0]}>"


def table_at(state, names=NAMES, **fields):
    game = next(game for game in GAMES.values() if isinstance(state, game.state_type))
    table = lobby_for(game.name, names[: len(state.hands)])
    playing = replace(table, state=state, **{"status": Status.PLAYING} | fields)
    return clocks.with_deadline(playing, NOW)


def lobby_for(game, names):
    """A name of None is a computer."""
    seats = tuple(Seat(n, name) if name else Seat() for n, name in enumerate(names, 1))
    venue, terms = Venue(1, 1, "en", "Asia/Tokyo"), Terms(game, GAMES[game].defaults)
    return clocks.with_deadline(Table(2**62, venue, terms, "seed", 1, seats), NOW)


def after(table, *actions):
    """The table once each action has been made by whoever is being asked."""
    for action in actions:
        table = play.act(table, table.question.seat, action, Mover.PLAYER).table
    return clocks.with_deadline(table, NOW)


def _context(seen, code, emojis):
    return context_for(seen, language(code), emojis or Emojis(), NOW)


def hand_screen(table, *picked, user=1, code="en", emojis=None, notes=(), **selection):
    seen = view(table, user)
    picks = frozenset(map(seen.game.hand.index, picked))
    return hand(seen, Selection(picks=picks, **selection), _context(seen, code, emojis), notes)


def public_screen(table, *, code="en", emojis=None, picture=None, ratings=None):
    seen = view(table)
    context = _context(seen, code, emojis)
    if seen.status is Status.CLOSED:
        return results.closed(seen, context, ratings or {}, picture)
    if seen.round_is_over:
        return results.round_result(seen, context, picture)
    return board(seen, context) if seen.game else lobby(seen, context)


def words(screen):
    return "\n".join(block for block in screen.blocks if isinstance(block, str))


def buttons(screen, route=""):
    rows = [block for block in screen.blocks if isinstance(block, Row)]
    return [button for row in rows for button in row.buttons if button.custom_id.startswith(route)]


def enabled(screen, route=""):
    return [button.label for button in buttons(screen, route) if not button.disabled]
