"""SimCord's backend on the real clock, telling of every change to a message."""

from datetime import UTC, datetime

from simcord.backend import Backend


class RealTime:
    def now(self):
        return datetime.now(UTC)


class WatchedBackend(Backend):
    def __init__(self):
        super().__init__(clock=RealTime())
        self.watchers = []
        """Called with each message once it is posted, edited or deleted.

        Gateway events would not do, as an ephemeral message has none.
        """

    def commit_message(self, *arguments, **options):
        return self._changed(super().commit_message(*arguments, **options))

    def edit_message(self, *arguments):
        return self._changed(super().edit_message(*arguments))

    def delete_message(self, channel_id, message_id):
        message = self.get_message(channel_id, message_id)
        super().delete_message(channel_id, message_id)
        self._changed(message)

    def _changed(self, message):
        for watcher in self.watchers:
            watcher(message)
        return message
