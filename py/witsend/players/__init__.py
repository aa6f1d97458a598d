"""All that players may know, and the outputs made from it."""
