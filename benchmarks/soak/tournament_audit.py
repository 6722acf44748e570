"""Each tournament after the run, worked out again from its matches without the bot's scoring."""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from statistics import mean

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
            halves = sum(2 * (o > seat.place) + (o == seat.place) for o in others)
            scores[seat.user_id] += Fraction(halves, 2 * len(others))
    if any(abs(one.score - scores[one.user_id]) > 1e-9 for one in entrants):
        tally.fault("tournaments whose scores differ from their matches", evening)
    final = [seat for seat in matches[planned[-1]] if seat.user_id]
    contenders = [one for one in entrants if one.number in stages[-1]["contenders"]]
    ranked = _ranked(contenders, [matches[match_id] for match_id in planned[:-1]], scores)
    if {seat.user_id for seat in final} != set(ranked[: len(final)]):
        why = f"{evening}: its finalists did not top the standings"
        tally.fault("tournaments whose scores differ from their matches", why)
    winners = {seat.user_id for seat in final if seat.place == min(s.place for s in final)}
    crowned = [user_id for message in evening.crownings for user_id in message.mention_user_ids]
    if len(crowned) != 1 or crowned[0] not in winners:
        tally.fault("tournaments that did not crown their final's winner once", evening)
    tally.count("tournaments left with two live messages", len(evening.live_messages) > 1)
    tally.count("tournament threads left empty", len(evening.threads) - len(planned))


def _ranked(entrants, tables, scores):
    """Their user ids, the best first. Nobody in the soak leaves a final, so its players lead."""

    def merit(entrant):
        user_id = entrant.user_id
        theirs = [s for seats in tables if user_id in (s.user_id for s in seats) for s in seats]
        forfeits = sum(seat.forfeited for seat in theirs if seat.user_id == user_id)
        met = [scores[seat.user_id] for seat in theirs if seat.user_id not in (user_id, None)]
        return (
            scores[user_id],
            -forfeits,
            entrant.points,
            mean(map(Fraction, met or [0])),
            -entrant.number,
        )

    return [entrant.user_id for entrant in sorted(entrants, key=merit, reverse=True)]
