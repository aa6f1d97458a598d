"""Notes, the story's date, and where things stood after the last session."""
