"""Clicks as Discord takes them: only on what the message offers at that moment."""

from simcord.components import walk_components

from bot.demo.simcord_internals import prepared_click


def offers(backend, message, custom_id):
    """Whether the message still exists, and has an enabled button or menu with this id."""
    stored = backend.messages.get(message.channel_id, {}).get(message.id)
    return bool(stored) and any(
        part.get("custom_id") == custom_id and not part.get("disabled")
        for part in walk_components(stored.components)
    )


def send_click(env, member, message, custom_id):
    """Click on SimCord without waiting for the bot."""
    return delayed_click(env, member, message, custom_id)()


def delayed_click(env, member, message, custom_id):
    """Have Discord accept a click now. Gives a function that delivers it to the bot.

    The three seconds for its answer run from now.
    """
    assert offers(env.backend, message, custom_id), f"Discord would refuse {custom_id}"
    assert env.backend.get_message(message.channel_id, message.id).visible_to(member.id)
    return prepared_click(env, member, message, custom_id)


def forge_click(env, member, message, custom_id):
    """A click that Discord would refuse. Only for showing that the bot withstands it too."""
    return prepared_click(env, member, message, custom_id)()
