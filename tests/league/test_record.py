import json
import re
from datetime import timedelta

import pytest

from bot.league.history import past_match, recent
from bot.league.record import encode, match_record
from bot.league.results import Player
from tests.league.checker import check
from tests.support.matches import (
    GUILD,
    NOVEMBER,
    SHORT,
    change_moves,
    everything,
    play,
    playthrough,
    stored_record,
)


def played_record(game, seats, seed):
    moves = list(playthrough(game, seats, seed))
    return match_record(
        game=game,
        options=SHORT[game],
        players=[Player(level="easy")] * seats,
        events=[event for move in moves for event in move.events],
        scores=[move.score for move in moves if move.score],
    )


def events_of(record):
    return [event for played in record["rounds"] for event in played["events"]]


@pytest.mark.parametrize(("game", "tables"), [("kinotake", [3] * 24), ("toyon", [2, 3, 4, 6] * 3)])
def test_an_independent_program_can_follow_every_kind_of_event(game, tables):
    records = [played_record(game, seats, seed) for seed, seats in enumerate(tables)]
    for record in records:
        check(json.loads(encode(record)))
    seen = {event["type"] for record in records for event in events_of(record)}
    assert len(seen) == {"kinotake": 14, "toyon": 11}[game]


@pytest.mark.parametrize(
    ("game", "kind", "field", "wrong"),
    [
        ("kinotake", "played_set", "count", 99),
        ("kinotake", "played_set", "cards", [[9, None, None]]),
        ("kinotake", "ceasefire", "points", [1, 2, 3]),
        ("toyon", "played", "seat", 9),
        ("toyon", "received", "cards", [[14, "clubs"]]),
        ("toyon", "scored", "given", [5, 5, 5]),
    ],
)
def test_the_checker_notices_a_false_record(game, kind, field, wrong):
    record = played_record(game, 3, 1)
    next(event for event in events_of(record) if event["type"] == kind)[field] = wrong
    with pytest.raises(AssertionError):
        check(record)


@pytest.mark.parametrize("game", ["kinotake", "toyon"])
async def test_a_stored_match_gives_the_record_of_what_was_played(database, game):
    record = await stored_record(database, await play(database, game, ["easy"] * 3, seed=4))
    assert record == played_record(game, 3, 4)


async def test_a_record_shows_no_trace_of_the_claims_that_were_declined(database):
    match_id = await play(database, "toyon", [1, 2, 3], seed=1)
    with_passes = await stored_record(database, match_id)

    def in_one_move(moves):
        """The same events, as if they had come at another time with nobody asked anything."""
        assert any(not move.events for move in moves)
        events = [event for move in moves for event in move.events]
        return [moves[0]._replace(events=events, made_at=NOVEMBER + timedelta(hours=1))]

    await change_moves(database, match_id, in_one_move)
    assert await stored_record(database, match_id) == with_passes


async def test_a_record_holds_no_seed_and_only_the_birthdays_that_were_claimed(database):
    record = await stored_record(database, await play(database, "toyon", [1, 2, 3]))
    claims = [event["win"] for event in events_of(record) if event["type"] == "claimed"]
    for text in (encode(record).decode(), str(await everything(database))):
        assert set(re.findall(r"oshi[-\d]+", text)) == {win["birthday"]["name"] for win in claims}
        assert "secret-seed" not in text


async def test_a_stopped_match_keeps_its_finished_rounds_and_hides_the_one_cut_short(database):
    record = await stored_record(database, await play(database, "kinotake", [1, 2, 3], stop_in=2))
    assert (record["outcome"], len(record["rounds"])) == ("stopped", 1)
    check(record)


async def test_user_ids_are_text_so_that_no_reader_rounds_them(database):
    match_id = await play(database, "kinotake", [2**63 - 1, "hard", "hard"])
    assert (await stored_record(database, match_id))["players"][:2] == [
        {"type": "user", "id": "9223372036854775807"},
        {"type": "computer", "level": "hard"},
    ]


async def test_running_matches_and_other_servers_matches_cannot_be_read(database):
    running = await play(database, "kinotake", [1, 2, 3], stop_in=2, end=False)
    elsewhere = await play(database, "kinotake", [1, 2, 3], guild_id=GUILD + 1)
    async with database.read() as session:
        assert await past_match(session, GUILD, running) is None
        assert await past_match(session, GUILD, elsewhere) is None
        assert await recent(session, GUILD, user_id=1, skip=0, take=9) == []
