"""Saying what a madness is, and remembering those that have ended."""
