"""Bundling and serving the static site. Never shipped to the browser."""
