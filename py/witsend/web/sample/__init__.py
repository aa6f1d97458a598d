"""The sample campaign: a game's own sample party, and a story that is played with it."""
