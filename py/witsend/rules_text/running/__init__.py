"""Plays a game that has been read. Its tree becomes plain functions, which ask a `Play`."""
