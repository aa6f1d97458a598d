"""Saved horrors, adventures and scenarios."""
