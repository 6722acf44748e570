"""Discord's limits on a message."""

import json

from simcord.components import walk_components

WORST_CHARACTERS = ("*", "@", "字", "🍄")
"""In a name: one that is escaped, one that gains a zero-width space, and the longest in bytes."""


def length(text):
    """As Discord's clients count, in which an emoji can be two."""
    return len(text.encode("utf-16-le")) // 2


def assert_fits(screen):
    message = screen.to_discord()
    assert length(message.get("content", "")) <= 2000
    components = message["view"].to_components()
    size = len(json.dumps(components, ensure_ascii=False, separators=(",", ":")).encode())
    assert size < 8000
    parts = list(walk_components(components))
    assert 0 < len(parts) <= 40
    texts = [part["content"] for part in parts if "content" in part]
    assert length("".join(texts)) <= 4000
    assert all(text.strip() for text in texts)
    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(set(custom_ids)) == len(custom_ids)
    assert all(length(custom_id) <= 100 for custom_id in custom_ids)
    assert all(0 < len(part["label"]) <= 80 for part in parts if "label" in part)
    assert all(len(part.get("options", ())) <= 25 for part in parts)
