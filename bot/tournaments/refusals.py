"""The reasons for which a tournament refuses a change."""


class TournamentRefusal(Exception):
    pass


class ChannelHasOne(TournamentRefusal):
    pass


class HasEnded(TournamentRefusal):
    pass


class IsFull(TournamentRefusal):
    pass


class TooLateToJoin(TournamentRefusal):
    """The last stage before the final has been seated."""


class WasRemoved(TournamentRefusal):
    pass


class IsBarred(TournamentRefusal):
    """The user took part and then deleted their data, so their role in it is not known."""


class NotEntered(TournamentRefusal):
    pass


class NotRemoved(TournamentRefusal):
    pass


class TooFewPlayers(TournamentRefusal):
    pass


class HasStarted(TournamentRefusal):
    pass


class BreakIsOver(TournamentRefusal):
    pass


class IsNotHeld(TournamentRefusal):
    pass


class IsAPlayer(TournamentRefusal):
    """A player may not use a moderator's power on their own tournament."""


class IsAReferee(TournamentRefusal):
    """Whoever has used a moderator's power on a tournament may not play in it."""
