"""The match record, whose format docs/match-record.md describes.

A round is a flat list of events, with no move numbers and no times. Declining a claim is a move
with no event, so a flat list does not reveal that a player could have claimed.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec

from bot.league.results import Outcome, Player, final_places, is_former, totals
from bot.rules import GAMES
from bot.rules.contract import Event, RoundScore
from bot.storage.events import dump_event

FORMAT = "kinotoyon-match"
VERSION = 1
WITH_HOUSE_RULES = 2
"""The version of a record with house rules, whose moves a version 1 reader would find illegal."""

_ROUND_BEGAN = "round_began"
"""The kind of event with which every game opens a round."""

Record = dict[str, Any]


def match_record(
    *,
    game: str,
    options: Mapping[str, int],
    players: Sequence[Player],
    events: Iterable[Event],
    scores: Sequence[RoundScore],
    outcome: Outcome = Outcome.FINISHED,
    forfeits: Collection[int] = (),
) -> Record:
    """The record of a match that has ended, from all its events and its finished rounds' scores."""
    rounds: list[list[dict[str, Any]]] = []
    for event in events:
        if event.kind == _ROUND_BEGAN:
            rounds.append([])
        rounds[-1].append(dump_event(event))
    points = totals(len(players), scores)
    rules = GAMES[game]
    is_changed = bool(rules.changed_rules(options))
    record = {
        "format": FORMAT,
        "version": WITH_HOUSE_RULES if is_changed else VERSION,
        "game": game,
        "options": rules.defaults | dict(options) if is_changed else rules.stated_options(options),
        "players": [_player(player) for player in players],
        # A round that was cut short has no score, and is left out.
        "rounds": [
            {"events": happened, "score": score}
            for happened, score in zip(rounds[: len(scores)], scores, strict=True)
        ],
        "outcome": outcome,
        "totals": points,
        "places": final_places(points, forfeits),
        "forfeits": sorted(forfeits),
    }
    plain: Record = msgspec.json.decode(encode(record))
    return plain


def encode(record: Record) -> bytes:
    """A record as UTF-8 JSON on one line."""
    return msgspec.json.encode(record)


def _player(player: Player) -> dict[str, str | None]:
    if player.user_id is None:
        return {"type": "computer", "level": player.level}
    if is_former(player.user_id):
        return {"type": "former"}
    # As text, because many JSON readers round integers of this size.
    return {"type": "user", "id": str(player.user_id)}
