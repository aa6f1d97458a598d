"""Campaigns in the browser's storage, and the files that go in and out."""
