"""Why a tournament's command or button changed nothing, in words."""

from bot.discord_ui.kit.reply import in_words
from bot.locales import N_, Language
from bot.tournaments import refusals
from bot.tournaments.start_time import FURTHEST_AHEAD, BadTime, TimeFlaw
from bot.tournaments.tournament import FEWEST_PLAYERS, MOST_PLAYERS

_REASONS: dict[type[refusals.TournamentRefusal], str] = {
    refusals.ChannelHasOne: N_("This channel already has a tournament. See `/tournament status`."),
    refusals.HasEnded: N_("That tournament has ended. `/tournament list` has the past ones."),
    refusals.IsFull: N_("The tournament is full, with {most} players."),
    refusals.TooLateToJoin: N_("The last stage has been seated, so it is too late to join."),
    refusals.WasRemoved: N_("You were removed from this tournament, so you can't rejoin it."),
    refusals.IsBarred: N_(
        "You deleted your data during this tournament, so you can't join it, "
        "or act on its players or matches as a moderator."
    ),
    refusals.NotRemoved: N_("They are no longer listed as removed, so nothing changed."),
    refusals.NotEntered: N_("You aren't playing in this tournament."),
    refusals.TooFewPlayers: N_("It takes {fewest} players to start."),
    refusals.HasStarted: N_("The tournament has already started."),
    refusals.BreakIsOver: N_("That break is over."),
    refusals.IsNotHeld: N_("The tournament is no longer paused."),
    refusals.IsAPlayer: N_(
        "You are a player in this tournament, so until it ends you can't remove or exclude "
        "its players, or void its matches. A manager who is not playing can."
    ),
    refusals.IsAReferee: N_(
        "You have acted on this tournament's players or matches as a moderator, "
        "so you can't play in it."
    ),
}
_FLAWS = {
    TimeFlaw.NOT_A_TIME: N_(
        "I couldn't read `starts`. Type it like `21:00`, `9pm`, `12/27 21:00` or `in 30 minutes`."
    ),
    TimeFlaw.NO_TIME_OF_DAY: N_("`starts` needs a time of day too, as in `12/27 21:00`."),
    TimeFlaw.MORNING_OR_EVENING: N_(
        "`starts` could be in the morning or later today. "
        "Type it like `21:00`, `9pm` or `tomorrow 9am`."
    ),
    TimeFlaw.HAS_PASSED: N_(
        "`starts` has already passed, in the time zone of `/settings`. "
        "For another day, type it like `tomorrow 21:00`."
    ),
    TimeFlaw.UNKNOWN_ZONE: N_(
        "`starts` is read in the time zone of `/settings`. For another, add one like `UTC-5`."
    ),
    TimeFlaw.TOO_FAR_AHEAD: N_("`starts` can be {days} days ahead at most."),
}


@in_words.register
def _refused(refusal: refusals.TournamentRefusal, _: Language) -> str:
    return _(_REASONS[type(refusal)], fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)


@in_words.register
def _bad_time(error: BadTime, _: Language) -> str:
    return _(_FLAWS[error.flaw], days=FURTHEST_AHEAD.days)
