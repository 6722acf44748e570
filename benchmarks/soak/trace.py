"""A log of Discord's side of the run, to search by channel when a check has failed."""

from datetime import datetime

from aiohttp import web

from tests.support.loopback_http import Unanswered


class Trace:
    def __init__(self, backend, file):
        self._backend = backend
        self._file = file

    def click(self, channel_id, interaction_id, user_id, what):
        self._line(channel_id, f"click {interaction_id} by {user_id}: {what}")

    def request(self, request, response):
        if interaction := request.interaction(self._backend):
            channel_id, token, target = interaction.channel_id, interaction.id, request.parts[3:]
        elif request.parts[0] == "channels":
            channel_id, token, target = request.parts[1], "the bot", request.parts[2:]
        else:
            return
        what = f"{request.method} /{'/'.join(target)} as {token}"
        self._line(channel_id, f"{what}: {_outcome(response)}")

    def write(self, channel_id, write, shown):
        what = f"{write.kind.name.lower()} for {shown.owner or 'all'}" if shown else "deleted"
        if write.asks:
            what += f", asks {write.asks} {write.question_id or ''}"
        self._line(channel_id, f"message {write.message_id}: {what}")

    def _line(self, channel_id, text):
        print(f"{datetime.now().astimezone():%X.%f}"[:-3], channel_id, text, file=self._file)


def _outcome(response):
    if isinstance(response, Unanswered):
        return response
    if not isinstance(response, web.Response):
        return "connection broken"
    return response.status if response.status < 400 else f"{response.status} {response.text}"
