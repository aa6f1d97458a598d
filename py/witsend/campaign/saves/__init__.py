"""The save format, and migrations from earlier formats."""
