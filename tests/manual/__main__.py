from manual import screenshots
from manual.generated import DOCS, pages

for name, text in pages().items():
    (DOCS / name).write_text(text, encoding="utf-8")
screenshots.take(DOCS / "pictures")
