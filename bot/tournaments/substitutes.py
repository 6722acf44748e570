"""When a finalist leaves before the deal, the next player in the standings is offered the seat."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.seats import with_seat
from bot.tournaments.standings import final_table, still_playing
from bot.tournaments.tournament import Tournament


class SeatOffer(NamedTuple):
    seat: int
    number: int
    """The number of the entrant who is offered the seat."""


def reserves(tournament: Tournament) -> list[int]:
    """The entrants who are still in the tournament but not in its final, in order of standing."""
    final = final_table(tournament)
    return [n for n in still_playing(tournament) if n not in final.players] if final else []


def next_offer(tournament: Tournament) -> SeatOffer | None:
    final, playing = final_table(tournament), tournament.playing
    vacant = [seat for seat, n in enumerate(final.players) if n not in playing] if final else []
    waiting = reserves(tournament) if vacant else []
    return SeatOffer(vacant[0], waiting[0]) if waiting else None


def with_offer(tournament: Tournament, offer: SeatOffer) -> Tournament:
    """Seat a substitute. The wait for Ready starts again, and so does the final's time."""
    (final,) = tournament.stages[-1].tables
    players = with_seat(final.players, offer.seat, offer.number)
    to_call = (*final.substitutes_to_call, offer.number)
    return tournament.with_table(0, players=players, substitutes_to_call=to_call).with_stage(
        ends_at=None
    )


def unrecorded_offer(tournament: Tournament, user_ids: Sequence[int | None]) -> SeatOffer | None:
    """Find a substitute whom the final's table has seated, but the tournament has not stored.

    `user_ids` are the table's users, by seat.
    """
    (final,) = tournament.stages[-1].tables
    for seat, (planned, user_id) in enumerate(zip(final.players, user_ids, strict=False)):
        number = tournament.number_of(user_id) if user_id else None
        if number is not None and number != planned:
            return SeatOffer(seat, number)
    return None
