"""One-line tips, each shown until its question is answered and then never again."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.background import Background
from bot.discord_ui.games.registry import GAME_UIS
from bot.locales import Language
from bot.storage.database import Database, StorageError
from bot.tables import tips
from bot.tables.table import Status
from bot.tables.view import TableView


class Tips:
    """A tip is never worth holding up a hand, so a slow or failing database means fewer tips."""

    def __init__(
        self, database: Database, background: Background, user_id: int, loaded: Callable[[], None]
    ) -> None:
        self._database = database
        self._background = background
        self._user_id = user_id
        self._seen: set[str] | None = None
        self._showing: tuple[int, str] | None = None
        background.start(partial(self._load, loaded))

    def for_hand(self, view: TableView, _: Language) -> str | None:
        assert view.seat is not None
        absent = view.players[view.seat].away or view.status is not Status.PLAYING
        if self._seen is None or absent or view.round_is_over:
            return None
        for name, text in GAME_UIS[view.terms.game].tips(view.game, _):
            if name not in self._seen:
                self._seen.add(name)
                self._showing = view.question_id, name
                self._background.start(partial(self._save, name))
            if self._showing == (view.question_id, name):
                return f"💡 {text}"
        return None

    async def _load(self, loaded: Callable[[], None]) -> None:
        with suppress(StorageError):
            async with self._database.read() as session:
                self._seen = await tips.seen(session, self._user_id)
            loaded()

    async def _save(self, name: str) -> None:
        with suppress(StorageError):
            await self._database.commit(tips.shown(self._user_id, name))
