"""Roll tables in and out: reading text and files, fitting them to a game, and exporting."""
