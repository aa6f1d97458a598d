"""Saved horrors, adventures and scenarios as a campaign stores them."""
