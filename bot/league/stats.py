"""The figures behind a player's page."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.boards import BOARDS, Ranked, standings_of
from bot.league.moderation import exclusion_of
from bot.league.tournaments import trophies
from bot.rules import GAMES
from bot.rules.contract import Birthday
from bot.storage.models.league import Career, CharacterWins, Member, Rivalry, Season, SeasonTally


@dataclass(frozen=True, slots=True)
class Profile:
    """One player at one game, in one server."""

    user_id: int
    name: str | None
    game: str
    has_played: bool
    """Any game at all."""
    career: Career | None
    standings: Sequence[Ranked]
    """Their row on each of this season's boards that they are on."""
    rivalry: Rivalry | None
    """How the viewer has placed against them."""
    best_character: tuple[Birthday, int] | None
    season_tallies: Mapping[str, Counter[str]]
    """The whole server's this season, by game."""
    trophies: Counter[int] = field(default_factory=Counter)
    """How often they have had each place on a tournament's podium."""
    is_excluded: bool = False


async def profile(
    session: AsyncSession, season: Season, user_id: int, viewer_id: int, game: str | None = None
) -> Profile:
    """With no game named, the one that the player has played most."""
    guild_id = season.guild_id
    found = await session.scalars(select(Career).filter_by(user_id=user_id, guild_id=guild_id))
    careers = {career.game: career for career in found}
    won = await trophies(session, guild_id, user_id)
    played = {name: sum(career.places) for name, career in careers.items()}
    game = game or max(GAMES, key=lambda name: (played.get(name, 0), won[name].total()))
    own = await standings_of(session, season, user_id, [game])
    member = await session.get(Member, (user_id, guild_id))
    best = await _best_character(session, guild_id, game, user_id)
    if best and member and member.names_hidden and user_id != viewer_id:
        best = best[0].without_name(), best[1]
    return Profile(
        user_id=user_id,
        name=member.name if member else None,
        game=game,
        has_played=bool(careers) or any(won.values()),
        career=careers.get(game),
        standings=[own[game, board] for board in BOARDS if (game, board) in own],
        rivalry=await session.get(Rivalry, (viewer_id, guild_id, user_id, game)),
        best_character=best,
        season_tallies=await _season_tallies(session, season),
        trophies=won[game],
        is_excluded=await exclusion_of(session, guild_id, user_id) is not None,
    )


async def character_wins(session: AsyncSession, user_id: int) -> Mapping[tuple[str, int, int], int]:
    """The rounds that a user has won with each name and birthday, in all servers."""
    character = (CharacterWins.name, CharacterWins.month, CharacterWins.day)
    query = select(*character, func.sum(CharacterWins.wins)).filter_by(user_id=user_id)
    rows = await session.execute(query.group_by(*character))
    return {(name, month, day): wins for name, month, day, wins in rows}


async def _best_character(
    session: AsyncSession, guild_id: int, game: str, user_id: int
) -> tuple[Birthday, int] | None:
    # Only this server's: a name claimed elsewhere has not been revealed to the people here.
    query = select(CharacterWins).filter_by(user_id=user_id, guild_id=guild_id, game=game)
    order = (CharacterWins.wins.desc(), CharacterWins.stand_in, CharacterWins.name)
    best = await session.scalar(query.order_by(*order).limit(1))
    if best is None:
        return None
    return Birthday(best.name, best.month, best.day, best.stand_in), best.wins


async def _season_tallies(session: AsyncSession, season: Season) -> dict[str, Counter[str]]:
    query = select(SeasonTally).filter_by(guild_id=season.guild_id, season=season.number)
    by_game: dict[str, Counter[str]] = defaultdict(Counter)
    for tally in await session.scalars(query):
        by_game[tally.game][tally.name] = tally.total
    return dict(by_game)
