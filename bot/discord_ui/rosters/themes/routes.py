"""The buttons, menus and forms of themes. A first number is a theme's id, unless noted."""

from bot.discord_ui.kit.router import Route

LIST: Route[int] = Route("theme.list", int)
"""A page."""
OPEN: Route[()] = Route("theme.open")
SHOW: Route[int, int] = Route("theme.show", int, int)
EXPORT: Route[int] = Route("theme.export", int)

# These carry the name of the theme that is being made.
PASTE_NEW: Route[str] = Route("theme.paste", str)
PASTED_NEW: Route[str] = Route("theme.pasted", str)
FROM_LIST: Route[str] = Route("theme.own", str)

ADD: Route[int] = Route("theme.add", int)
ADDED: Route[int] = Route("theme.added", int)
RENAME: Route[int] = Route("theme.rename", int)
RENAMED: Route[int] = Route("theme.renamed", int)
ASK_DELETE: Route[int] = Route("theme.delete", int)
DELETE: Route[int] = Route("theme.deleted", int)

# In these a page follows, to go back to, and then an entry's id.
CHOOSE_ENTRY: Route[int, int] = Route("theme.entry", int, int)
EDIT: Route[int, int, int] = Route("theme.edit", int, int, int)
"""The message has the entry's name and date."""
EDITED: Route[int, int, int] = Route("theme.edited", int, int, int)
REMOVE: Route[int, int, int] = Route("theme.remove", int, int, int)
