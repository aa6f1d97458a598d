"""A campaign's state, its events and its journal."""
