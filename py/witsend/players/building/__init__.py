"""The one place that reads a campaign on the players' behalf, and fills in `players.models`."""
