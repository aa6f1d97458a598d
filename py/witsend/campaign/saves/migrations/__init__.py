"""Bringing what an earlier release saved up to today's format."""
