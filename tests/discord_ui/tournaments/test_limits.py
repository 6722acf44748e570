from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.discord_ui.channels import why_no_thread
from bot.discord_ui.tournaments import words
from bot.discord_ui.tournaments.screens import call, ending, progress, sign_up, status
from bot.league.themes import Theme
from bot.locales import CODES, language
from bot.swiss.stages import TableResult
from bot.tables.table import Venue
from bot.tables.terms import Terms
from bot.tournaments import entries, schedule
from bot.tournaments.refereeing import with_voided
from bot.tournaments.tournament import NAME_LENGTH, Entrant, Hold, Tournament
from tests.support.limits import WORST_CHARACTERS, assert_fits, length

NOW, ID = datetime(2027, 1, 1, tzinfo=UTC), 2**63 - 1000


def seated(tournament):
    tournament = schedule.end_break(tournament, schedule.next_tables(tournament), NOW)
    for index in tournament.open_tables:
        tournament = tournament.with_table(index, id=ID + index, thread_id=ID + index)
    return tournament.with_stage(ends_at=NOW + timedelta(hours=1))


def played(tournament):
    results = dict.fromkeys(tournament.open_tables, TableResult((-1000,) * 3, (1, 2), (2,), (0,)))
    return schedule.follow_clock(schedule.with_results(tournament, results), NOW)


@pytest.mark.parametrize("character", WORST_CHARACTERS)
def test_every_screen_of_the_largest_tournament_fits_discords_limits(character):
    entrants = tuple(Entrant(ID - n, character * 32) for n in range(120))
    venue, terms = Venue(ID, ID, "en", "UTC"), Terms("kinotake", {"powers": 0, "bonus_on_pile": 0})
    name, theme = character * NAME_LENGTH, Theme(1, character * 40, 15)
    signing = Tournament(
        ID, venue, name, ID, terms, 1, 1, timedelta(), "seed", NOW, entrants=entrants
    )
    stage = seated(signing)
    ended = played(seated(resting := played(stage)))
    referee = ID - 200, character * 32
    purged = replace(resting, entrants=tuple(replace(one, is_excluded=True) for one in entrants))
    purged = seated(with_voided(purged, ID, True))
    for entrant in entrants:
        purged = entries.remove(purged, entrant.user_id, *referee)
    emptied = stage
    for entrant in entrants:
        emptied = entries.remove(emptied, entrant.user_id, *referee)
    struck = replace(purged, ended_at=NOW, podium=(0, 1, 2))
    held = [
        replace(one, hold=Hold(NOW, NOW), organiser_id=ID + 1) for one in (signing, stage, purged)
    ]
    for _ in map(language, CODES):
        calls = call.hold_calls(held[1], _)
        assert sum(len(shown.pings) for shown in calls) == 121
        assert all(len(shown.pings) <= 100 for shown in calls)
        cure = why_no_thread(200001, _)
        assert length(call.trouble_call(stage, cure, _).to_discord()["content"]) <= 2000
        for shown in (
            *calls,
            sign_up.sign_up(held[0], theme, NOW, _),
            *(progress.progress(one, NOW, cure, _) for one in (*held[1:], purged, emptied)),
            *(status.status(one, ID, None, NOW, _) for one in (*held, struck)),
            ending.ending(struck, b"png", _),
            status.listing([replace(struck, id=ID - n) for n in range(8)], 1, True, _),
        ):
            assert_fits(shown)
        assert length(words.thread_name(stage, 39, _)) <= 100
        for shown in (
            sign_up.sign_up(signing, theme, NOW, _),
            call.call(stage, 39, _),
            *(progress.progress(one, NOW, "⚠️" * 100, _) for one in (stage, resting)),
            *(status.status(one, ID, None, NOW, _) for one in (signing, stage, resting, ended)),
            ending.ending(ended, b"png", _),
            ending.crowning(ended, _),
            status.listing([replace(ended, id=ID - n) for n in range(8)], 1, True, _),
        ):
            assert_fits(shown)
