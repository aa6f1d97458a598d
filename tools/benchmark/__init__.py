"""Speed and size in Chromium, beside a baseline in the same run: `python3 build.py bench`."""
