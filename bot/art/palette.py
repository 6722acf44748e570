"""The colours. Any two that must be told apart differ in lightness as well as in hue."""

INK = "#2a1c1a"
WHITE = "#ffffff"
CREAM = "#fff4dc"
GOLD = "#ffcf3f"
SILVER = "#cfd8e3"
BRONZE = "#d98e55"
RED = "#e0301e"
BLUSH = "#ff9d8c"
CEDAR = "#4fd6a0"
NIGHT = "#3d2f8f"
SLATE = "#5f7896"

TABLE = "#1d2935"
PANEL = "#2c3c4d"
RULED = "#44586d"
MUTED = "#a9bacb"
PLUS = "#7fe0ff"
MINUS = "#ffa070"

SEATS = ("#dd2e44", "#55acee", "#fdcb58", "#78b159", "#aa8ed6", "#f4900c")
"""The colours of 🔴 🟦 🌙 🍀 💜 🔶, the marks before the players' names in messages."""
