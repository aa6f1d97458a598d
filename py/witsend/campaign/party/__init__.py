"""Who is in the party, and how each character stands."""
