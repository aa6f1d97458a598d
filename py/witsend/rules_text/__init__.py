"""A GM's own game: reading its text, checking it, and playing it as one more `System`."""
