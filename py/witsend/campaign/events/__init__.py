"""Playing an event out across the party."""
