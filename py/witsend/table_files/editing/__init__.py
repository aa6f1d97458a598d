"""Drafts of tables: as they are typed, as an import fills them, and as they are stored."""
