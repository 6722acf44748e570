"""The table that someone has asked for, in a form that a button can carry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.computer.levels import Level
from bot.discord_ui.games.house_rules import from_code, to_code
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.themes import OWN_LISTS
from bot.league.servers import ServerSettings
from bot.league.themes import Theme, with_id
from bot.rules import GAMES
from bot.tables.kinds import Kind
from bot.tables.terms import Clock, Pace, Terms
from bot.tables.view import TableView

Parts = tuple[str, str, str, str, int]
"""Game, options, level, clock and computers."""
_PACES = (None, Pace.RELAXED, Pace.QUICK)
KIND_CODES = {Kind.ORDINARY: 0, Kind.PRACTICE: 1, Kind.SOLO: 2}
"""The kinds of table that a button may open. Posted buttons hold the numbers, so reuse none."""
_KINDS = {code: kind for kind, code in KIND_CODES.items()}
_KIND_KEY = "now"
"""The name under which a button holds its kind's number. A new name would outdate old buttons."""


class Wanted(NamedTuple):
    terms: Terms
    """The terms apart from house rules and theme, which `rules_code` and `theme_id` give."""
    computers: int
    rules_code: int | None = None
    theme_id: int | None = None
    """If `rules_code` or `theme_id` is None, the server's settings decide."""

    @classmethod
    def again(cls, terms: Terms, computers: int, theme_id: int | None) -> "Wanted":
        """Ask for a table with the same terms as a table that has closed."""
        rules = GAMES[terms.game]
        if theme_id is None and rules.birthdays_needed:
            theme_id = OWN_LISTS.id
        options = {name: n for name, n in terms.options.items() if name not in rules.house_rules}
        rated, code = terms.rated or terms.would_be_rated, to_code(terms.game, terms.options)
        same = Terms(
            terms.game, options, terms.level, terms.clock, rated, pace=terms.pace, kind=terms.kind
        )
        return cls(same, computers, rules_code=code, theme_id=theme_id)

    @classmethod
    def like(cls, view: TableView) -> "Wanted":
        computers, theme = sum(player.user_id is None for player in view.players), view.terms.theme
        return cls.again(view.terms, computers, theme.id if theme else None)

    def terms_in(self, server: ServerSettings, themes: Sequence[Theme]) -> Terms:
        """The full terms in a server. A deleted theme is treated as if none had been asked for."""
        game = self.terms.game
        standard = server.standard_rules.get(game, {})
        season = with_id(themes, server.season_theme_id)
        theme = with_id([OWN_LISTS, *themes], self.theme_id) or (
            season if self.terms.rated else None
        )
        terms = self.terms.changed(
            suggest_when_rated=server.suggest_when_rated,
            standard_rules=standard,
            season_theme_id=season.id if season else None,
            theme=None if theme is OWN_LISTS else theme,
        )
        return terms.with_house_rules(
            standard if self.rules_code is None else from_code(game, self.rules_code)
        )

    @property
    def parts(self) -> Parts:
        # Terms that are often unset are written among the options, so that they can be left out.
        terms = self.terms
        codes = {"casual": int(not terms.rated), _KIND_KEY: KIND_CODES[terms.kind]}
        options = terms.options | {name: code for name, code in codes.items() if code}
        pace = _PACES.index(terms.pace) or None
        pairs = (options | {"h": self.rules_code, "t": self.theme_id, "p": pace}).items()
        written = ",".join(f"{name}={value}" for name, value in pairs if value is not None)
        return terms.game, written, terms.level, terms.clock, self.computers

    @classmethod
    def read(cls, game: str, written: str, level: str, clock: str, computers: int) -> "Wanted":
        try:
            pairs = (option.split("=") for option in written.split(","))
            options = {name: int(value) for name, value in pairs}
            casual = options.pop("casual", 0)
            kind = _KINDS[options.pop(_KIND_KEY, 0)]
            code, theme_id = options.pop("h", None), options.pop("t", None)
            terms = Terms(game, options, Level(level), Clock(clock), rated=not casual)
            terms = replace(terms, pace=_PACES[options.pop("p", 0)], kind=kind)
            GAMES[game].check_options(options)
        except (LookupError, ValueError):
            raise Outdated from None
        return cls(terms, computers, code, theme_id)
