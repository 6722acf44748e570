"""Clicks as Discord takes them: only on what the message offers at that moment."""

from simcord.components import walk_components


def offers(backend, message, custom_id):
    """Whether the message still exists, and has an enabled button or menu with this id."""
    stored = backend.messages.get(message.channel_id, {}).get(message.id)
    return bool(stored) and any(
        part.get("custom_id") == custom_id and not part.get("disabled")
        for part in walk_components(stored.components)
    )
