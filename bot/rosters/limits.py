"""The limits on lists, themes and imported files."""

IN_PLAY = 15
LIST_SIZE = 2_000
NAME_LENGTH = 80
THEMES_A_SERVER = 50
THEMES_A_MEMBER = 5
THEMES_KEPT_FOR_MANAGERS = 10
THEME_NAME_LENGTH = 40

MEGABYTE = 1024 * 1024
FILE_BYTES = 2 * MEGABYTE
UNPACKED_BYTES = 20 * MEGABYTE
FILE_ROWS = 10_000
READING_SECONDS = 20
READING_BYTES = 170 * MEGABYTE
"""How much the process that reads a file may allocate. With its code, that is under 200 MB."""
