from tools.docs import screenshots
from tools.docs.generated import DOCS, pages

for name, text in pages().items():
    (DOCS / name).write_text(text, encoding="utf-8")
screenshots.take(DOCS / "pictures")
