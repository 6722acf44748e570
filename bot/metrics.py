"""What the bot measures about itself, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

# Discord drops an interaction that has had no answer for 3 s.
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 1.5, 3)

LIVE_TABLES = Gauge("kinotoyon_live_tables", "Lobbies and matches open in this process.")
CLICK_LATENCY = Histogram(
    "kinotoyon_click_latency_seconds",
    "From an interaction's arrival until Discord has accepted its first answer.",
    buckets=_SECONDS,
)
REDRAW_WAIT = Gauge(
    "kinotoyon_redraw_wait_seconds",
    "The age of the oldest redraw that a player is waiting for. Over 2, the process is behind.",
)
COMMIT_TIME = Histogram(
    "kinotoyon_commit_seconds",
    "How long a write transaction took, including the wait for its turn.",
    buckets=_SECONDS,
)
DISCORD_ERRORS = Counter(
    "kinotoyon_discord_errors",
    "Requests that Discord refused, by its error code or else the HTTP status.",
    ["code"],
)
