"""What several sections' screens share. It has no addresses of its own."""
