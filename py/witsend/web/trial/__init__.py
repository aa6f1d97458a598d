"""Trying out a GM's own game, in its editor and on its rules page."""
