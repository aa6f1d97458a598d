"""The GM's side of the live table: what phones are sent, and what they send back."""
