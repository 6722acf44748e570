"""Each tournament after the run, worked out again from its matches without the bot's scoring."""

import json
from collections import Counter, defaultdict

from sqlalchemy import select

from bot.storage.address import address
from bot.storage.engines import Use, transaction
from bot.storage.models.league import Match, Seat
from bot.storage.models.tournaments import StoredEntrant, StoredTournament


async def audit_tournaments(url, evenings, tally):
    async with transaction(address(url), Use.INSPECT) as connection:
        for evening in evenings:
            here = select(StoredTournament).filter_by(channel_id=evening.channel.id)
            stored = (await connection.execute(here)).first()
            if not (stored and evening.crownings):
                continue  # it has been counted as stuck
            entered = select(StoredEntrant).filter_by(tournament_id=stored.id)
            entrants = (await connection.execute(entered)).all()
            matches = defaultdict(list)
            played = select(Seat).join(Match).where(Match.parent_id == evening.channel.id)
            for seat in await connection.execute(played):
                matches[seat.match_id].append(seat)
            _check(evening, json.loads(stored.snapshot)["stages"], entrants, matches, tally)


def _check(evening, stages, entrants, matches, tally):
    planned = [table["id"] for stage in stages for table in stage["tables"]]
    tally.count("tournaments won")
    tally.count("tournament tables", len(planned))
    tally.count("tournament seats forfeited", sum(s.forfeited for m in matches.values() for s in m))
    if sorted(planned) != sorted(matches):
        tally.fault("tournaments with a table opened twice, or never", evening)
    scores = Counter()
    for seats in (matches[match_id] for match_id in planned[:-1]):
        for seat in (seat for seat in seats if not seat.forfeited):
            others = [other.place for other in seats if other is not seat]
            beaten = sum(o > seat.place or (o == seat.place) / 2 for o in others)
            scores[seat.user_id] += beaten / len(others)
    if any(abs(one.score - scores[one.user_id]) > 1e-9 for one in entrants):
        tally.fault("tournaments whose scores differ from their matches", evening)
    final = [seat for seat in matches[planned[-1]] if seat.user_id]
    winners = {seat.user_id for seat in final if seat.place == min(s.place for s in final)}
    crowned = [user_id for message in evening.crownings for user_id in message.mention_user_ids]
    if len(crowned) != 1 or crowned[0] not in winners:
        tally.fault("tournaments that did not crown their final's winner once", evening)
    tally.count("tournaments left with two live messages", len(evening.live_messages) > 1)
    tally.count("tournament threads left empty", len(evening.threads) - len(planned))
