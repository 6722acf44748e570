"""/tournament create."""

from dataclasses import replace

import discord
from discord import Interaction, app_commands

from bot.discord_ui import access, channels
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.terms import CLOCKS
from bot.discord_ui.games.wanted import Wanted
from bot.discord_ui.invite import without_bot_user
from bot.discord_ui.kit.labels import suggestion
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.tree import command
from bot.discord_ui.themes import OWN_LISTS, suggest_themes, typed_theme
from bot.discord_ui.tournaments import words
from bot.discord_ui.tournaments.handlers import TournamentHandlers, may_organise
from bot.discord_ui.tournaments.screens import notices
from bot.league.servers import ServerSettings, server_settings
from bot.league.themes import all_themes
from bot.locales import N_, Language, language
from bot.rosters.names import tidy
from bot.rules import GAMES
from bot.rules.shuffle import new_seed
from bot.tables.kinds import Kind
from bot.tables.terms import Clock, Terms
from bot.tournaments import schedule
from bot.tournaments.start_time import read_start, zone_read_in
from bot.tournaments.tournament import MOST_STAGES, NAME_LENGTH, Tournament

_NEEDED = ("view_channel", "send_messages", "attach_files", *access.FOR_THREADS)


class CreateHandlers(TournamentHandlers):
    @command(N_("Open sign-up for a tournament in this channel (Manage Events)"))
    @app_commands.describe(
        game=N_("Which game"),
        name=N_("What to call it"),
        stages=N_("How many matches everyone plays before the final (3 unless set)"),
        length=N_("Kinotake's rounds or Toyon's target, for each match (the shortest unless set)"),
        starts=N_("When it starts by itself, such as 21:00 or 12/27 9pm"),
        clock=N_("How long each turn may take"),
        theme=N_("Deal everyone's birthdays from a shared list"),
        rated=N_("True to have its matches count on the leaderboard"),
        suggest=N_("True to let players use Suggest on every turn"),
    )
    @app_commands.choices(
        game=[app_commands.Choice(name=ui.name, value=game) for game, ui in GAME_UIS.items()],
        clock=[app_commands.Choice(name=name, value=clock.value) for clock, name in CLOCKS.items()],
    )
    async def create(
        self,
        reply: Reply,
        game: str,
        name: app_commands.Range[str, 1, NAME_LENGTH] = "",
        stages: app_commands.Range[int, 1, MOST_STAGES] = 3,
        length: int | None = None,
        starts: str | None = None,
        clock: str | None = None,
        theme: str | None = None,
        rated: bool = False,
        suggest: bool = False,
    ) -> None:
        _, now = reply.language, discord.utils.utcnow()
        server = await self._check_may_create(reply)
        wanted = Terms(
            game,
            _options(game, length, _),
            clock=Clock(clock or server.clock or Clock.NORMAL),
            rated=rated,
            kind=Kind.TOURNAMENT,
            offers_suggest=suggest,
        )
        terms = await self._terms(reply, wanted, theme, server)
        local_now = now.astimezone(server.time_zone)
        tournament = Tournament(
            reply.interaction.id,
            channels.venue(reply, server),
            tidy(name)[:NAME_LENGTH],
            reply.user_id,
            replace(terms, theme=None),
            terms.theme.id if terms.theme else None,
            stages,
            schedule.stage_time(words.match_time(terms, _), terms.clock),
            new_seed(),
            now,
            read_start(starts, local_now) if starts else None,
        )
        await self._tournaments.create(tournament, reply.interaction.user.display_name)
        zone = zone_read_in(starts, local_now) if starts else None
        await reply.privately(notices.created(tournament, zone, now, _))

    @create.autocomplete("theme")
    async def themes(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_themes(self._database, interaction, typed, own_lists=True)

    @create.autocomplete("length")
    async def lengths(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
        _, game = language(interaction.locale.value), interaction.namespace.game
        if (rules := GAMES.get(game)) is None:
            return []
        return [
            suggestion(
                GAME_UIS[game].length(rules.read_options({rules.length_option: n}), _).label, n
            )
            for n in rules.options[rules.length_option].allowed
            if str(n).startswith(str(typed))
        ]

    async def _check_may_create(self, reply: Reply) -> ServerSettings:
        _, interaction, guild_id = reply.language, reply.interaction, reply.guild_id
        if not may_organise(reply):
            raise Problem(_("You need Manage Events or Manage Server to create a tournament."))
        if interaction.channel is None or interaction.channel.type is not discord.ChannelType.text:
            raise Problem(
                _(
                    "Each table gets a thread, and this place can't hold those. "
                    "Create the tournament in an ordinary text channel."
                )
            )
        if interaction.client.get_guild(guild_id) is None:
            raise Problem(without_bot_user(interaction.client, _))
        if missing := access.lacking(interaction.app_permissions, _NEEDED, _):
            raise Problem(
                _("I need {permissions} in this channel to run a tournament.", permissions=missing)
            )
        async with self._database.read() as session:
            await access.check_admitted(session, reply)
            server = await server_settings(session, guild_id)
        access.check_table_channel(reply, server)
        return server

    async def _terms(
        self, reply: Reply, wanted: Terms, theme: str | None, server: ServerSettings
    ) -> Terms:
        _, has_themes = reply.language, GAMES[wanted.game].birthdays_needed
        if theme and not has_themes:
            game = GAME_UIS[wanted.game].title(_)
            raise Problem(_("{game} has no birthdays, so it takes no theme.", game=game))
        async with self._database.read() as session:
            themes = await all_themes(session, reply.guild_id) if has_themes else []
        theme_id = typed_theme([OWN_LISTS, *themes], theme, _).id if theme else None
        return Wanted(wanted, computers=0, theme_id=theme_id).terms_in(server, themes)


def _options(game: str, length: int | None, _: Language) -> dict[str, int]:
    rules = GAMES[game]
    allowed = rules.options[rules.length_option].allowed
    if length is not None and length not in allowed:
        raise Problem(
            _(
                "For {game}, `length` is one of {lengths}.",
                game=GAME_UIS[game].title(_),
                lengths=_(", ").join(map(str, allowed)),
            )
        )
    return {rules.length_option: length or min(allowed)}
