"""The parts of `docs/` that are made, not written: `python3 build.py docs`."""
