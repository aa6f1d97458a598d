"""Packs and hand-offs, as files and links."""
