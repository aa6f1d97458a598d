"""The live table as a campaign keeps it: its seats and whispers."""
