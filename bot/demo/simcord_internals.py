"""All that the demo needs of SimCord beyond its public interface.

SimCord's version is pinned for the sake of this file and of tests/support.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from unittest.mock import patch

import simcord
from simcord import _settlement, interactions
from simcord.backend import serializers
from simcord.components import walk_components
from simcord.preview._action_plans import _component_key, _component_paths
from simcord.preview._server import PreviewServer

_REVISIONS_KEPT = 10
_MESSAGES_KEPT = 12


@contextmanager
def user_locales(locales: Mapping[int, str]) -> Iterator[None]:
    """Give users, by id, a Discord language. SimCord's own users all speak English."""
    in_english = interactions.base_payload

    def payload(backend: Any, **arguments: Any) -> Any:
        record, sent = in_english(backend, **arguments)
        return record, {**sent, "locale": locales.get(arguments["user_id"], sent["locale"])}

    with patch.object(interactions, "base_payload", payload):
        yield


@contextmanager
def quick_settling() -> Iterator[None]:
    """Have SimCord check whether the bot is idle every millisecond, instead of every 50 ms."""
    defaults = simcord.Env._settle_internal.__kwdefaults__
    assert defaults
    with patch.dict(defaults, idle=0.001):
        yield


@contextmanager
def no_waiting_for_timers() -> Iterator[None]:
    """Have SimCord count the bot as idle while the bot waits on a timer.

    SimCord waits for any timer that is due within five seconds. So after a click the page would
    freeze while the computers took their turns, and then show only the last turn.
    """
    is_parked = _settlement._callback_is_parked

    def parked(state: Any, record: Any, deadline: float) -> bool:
        return is_parked(state, record, min(deadline, state.loop.time() + 0.2))

    with patch("simcord.env._callback_is_parked", parked):
        yield


def set_clock(env: simcord.Env, now: datetime) -> None:
    """SimCord's calendar begins on a fixed day, which would put matches in the wrong season."""
    env.backend.advance_clock(max(0, (now - env.now()).total_seconds()))


def prepared_click(
    env: simcord.Env, member: simcord.MemberActor, message: Any, custom_id: str
) -> Callable[[], simcord.InteractionResult]:
    """Return a function that delivers a click and, unlike SimCord's `click`, does not wait."""
    stored = env.backend.get_message(message.channel_id, message.id)
    record, payload = interactions.base_payload(
        env.backend,
        type=3,
        channel_id=stored.channel_id,
        guild_id=member.guild.id,
        user_id=member.id,
        data={"custom_id": custom_id, "component_type": 2},
    )
    record.source_message_id = stored.id
    payload["message"] = dict(serializers.message_payload(env.backend, stored))

    def deliver() -> simcord.InteractionResult:
        env.backend.emit("INTERACTION_CREATE", payload)
        return simcord.InteractionResult(env, record)

    return deliver


def press(member: simcord.MemberActor, channel_id: int, custom_id: str, *, beside: str) -> bool:
    """Send `custom_id` as a click on the member's newest message that has the button `beside`.

    Returns False if the member can see no such message.
    """
    env = member._env
    for message in reversed(env.backend.messages.get(channel_id, {}).values()):
        ids = (part.get("custom_id") for part in walk_components(message.components))
        if message.visible_to(member.id) and beside in ids:
            prepared_click(env, member, message, custom_id)()
            return True
    return False


@contextmanager
def livelier_page() -> Iterator[None]:
    """Have the page count relative times down and follow new messages, as Discord does."""
    serve, here = PreviewServer._static, Path(__file__).parent
    hook = "if (valid) time.dateTime = date.toISOString();"
    counting = f'{hook} if (valid && style === "R") keepCounting(time, date, options.locale);'

    async def static(server: PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        if request.path.endswith("/text.js"):
            response.text = response.text.replace(hook, counting)
            response.text += (here / "countdowns.js").read_text()
        elif request.path.endswith("/timeline.js"):
            response.text += (here / "scrolling.js").read_text()
        return response

    with patch.object(PreviewServer, "_static", static):
        yield


class LivePages:
    """Refreshes each open page when the bot acts on a timer, and keeps the page's taps valid.

    SimCord refuses every tap from a page that has been republished since it was drawn, whereas
    Discord refuses only a button that the message no longer has.
    """

    def __init__(
        self, preview: Any, channel_of: Callable[[int], int], in_dm: simcord.UserHandle
    ) -> None:
        """`channel_of` gives the channel or thread that a member's page is to show.

        `in_dm` joins the page's viewers, and is shown their DM with the bot. SimCord itself lets a
        preview have the viewers of only one channel.
        """
        preview.viewers += (in_dm,)
        self._dm_user_id, self._dm = in_dm.id, in_dm.dm_channel
        self._preview, self._env, self._channel_of = preview, preview.env, channel_of
        self._channel = preview.channel
        self._publish, self._act = preview._publish, preview._action
        self._requests_shown: dict[str, int] = {}
        self._drawn: dict[str, deque[tuple[int, dict[str, str]]]] = defaultdict(
            lambda: deque(maxlen=_REVISIONS_KEPT)
        )

    async def run(self) -> None:
        """Keep the pages up to date, until cancelled."""
        env, preview = self._env, self._preview
        with patch.multiple(preview, _publish=self._publishing, _action=self._acting):
            while True:
                await asyncio.sleep(0.1)
                if env._operation_task or env._advancing:
                    continue
                # SimCord's clock otherwise moves only when a timer fires.
                set_clock(env, datetime.now(UTC))
                preview._advance_presentation_time()
                for page in list(preview._pages.values()):
                    unseen = env.http_requests[self._requests_shown.get(page.id, 0) :]
                    if (channel_id := self._wanted_by(page)) != page.channel_id:
                        self._go_to(page, channel_id)
                    elif any(request.method != "GET" for request in unseen):
                        self._publishing(page, reason="refresh")

    def _wanted_by(self, page: Any) -> int:
        user_id = page.viewer.id
        return self._dm.id if user_id == self._dm_user_id else self._channel_of(user_id)

    def _go_to(self, page: Any, channel_id: int) -> None:
        self._preview._clear_page_assets(page)
        self._preview._reset_queries(page)
        page.channel_id, page.generation = channel_id, page.generation + 1
        page.target_id = self._preview._initial_target(page.viewer, channel_id)
        page.window_end_id = page.modal = page.modal_handle = None
        self._publishing(page, reason="navigation")

    def _publishing(self, page: Any, **arguments: Any) -> None:
        if (page.viewer.id == self._dm_user_id) != (page.channel_id == self._dm.id):
            # The page has just changed its viewer, to or from the one in the DM.
            self._go_to(page, self._wanted_by(page))
            return
        self._requests_shown[page.id] = len(self._env.http_requests)
        self._publish(page, **arguments)
        self._drawn[page.id].append((page.revision, self._controls(page)))

    async def _acting(self, context_id: str | None, body: dict[str, Any]) -> Any:
        page, key = self._preview._get_page(context_id), body.get("control_key", "")
        then = dict(self._drawn[page.id]).get(body.get("published_revision", 0))
        # A key names a position in a message, and a different button may be there by now.
        if then is not None and (
            not key or (key in then and then[key] == self._controls(page).get(key))
        ):
            body = {**body, "published_revision": page.revision}
        others = (one for one in (self._dm, *self._channel.threads) if one.id == page.channel_id)
        # SimCord runs a typed command in the preview's channel, so make that the page's channel.
        with patch.object(self._preview, "channel", next(others, self._channel)):
            return await self._act(context_id, body)

    def _controls(self, page: Any) -> dict[str, str]:
        """The `custom_id`s of the latest messages that the page shows, by SimCord's key."""
        stored = self._env.backend.messages[page.channel_id].values()
        messages = [one for one in stored if one.visible_to(page.viewer.id)][-_MESSAGES_KEPT:]
        return {
            key: part["custom_id"]
            for message in messages
            for index, root in enumerate(message.components)
            for path, part in _component_paths(root, str(index))
            if "custom_id" in part and (key := _component_key(part, path, message.id))
        }
