"""Meters and charts, laid out for their templates."""
