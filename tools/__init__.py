"""Programs for maintainers. None of them ships in the wheel or the site."""
