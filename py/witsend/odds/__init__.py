"""Exact odds and forecasts, both found by running the same rules that play does."""
