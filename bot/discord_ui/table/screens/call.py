"""The mention that calls people to a lobby."""

from collections.abc import Sequence

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.screen import Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain
from bot.discord_ui.routes import PING_ME
from bot.discord_ui.table.screens.players import names
from bot.locales import Language
from bot.tables.view import TableView


def call(view: TableView, user_ids: Sequence[int], link: str, _: Language) -> Screen:
    """The news comes before the mentions, because a notification shows only the first words.

    The message is never redrawn, so its words must stay true after the lobby has closed.
    """
    seat = [player.user_id for player in view.players].index(view.host)
    host = plain(names(view, _)[seat])
    game = GAME_UIS[view.terms.game].title(_)
    return screen(
        lines(
            _("**{host}** called for players for {game}.", host=host, game=game),
            _("👉 [Go to the lobby]({link}), if it is still open", link=link),
            " ".join(f"<@{user_id}>" for user_id in user_ids),
        ),
        row(Button(_("Stop pinging me"), PING_ME(0), emoji="🔕")),
        pings=user_ids,
    )
