"""The contract for a game, what every game shares, and one package per game."""
