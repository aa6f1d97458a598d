"""QR codes, as inline SVG."""

import re
from typing import Any

from markupsafe import Markup

# 117 modules a side. On a phone that is under 3 px each: any finer, and cameras struggle.
LARGEST_VERSION = 25


def qr_code(address: str, data: str) -> Markup | None:
    """A code for the two texts joined, or None if it would not scan well."""
    if (code := _encoded(address, data)) is None:
        return None
    return Markup(
        code.svg_inline(dark="#000", light="#fff", omitsize=True, svgclass=None, lineclass=None)
    )


def qr_path(address: str) -> tuple[int, str] | None:
    """A code's width with its margin, and an SVG path that fills its dark squares."""
    if (code := _encoded(address, "")) is None:
        return None
    rows = ["".join("#" if dark else " " for dark in row) for row in code.matrix_iter()]
    bars = ((bar, y) for y, row in enumerate(rows) for bar in re.finditer("#+", row))
    return len(rows), "".join(
        f"M{bar.start()} {y}h{len(bar[0])}v1H{bar.start()}z" for bar, y in bars
    )


def _encoded(address: str, data: str) -> Any:
    import segno

    parts: Any = [address, data]  # each is packed in the mode that suits it
    try:
        # Compressed data is noise already, so trying all eight masks would only cost time.
        code = segno.make_qr(parts, error="l", mask=2)
    except segno.DataOverflowError:
        return None
    return code if int(code.version) <= LARGEST_VERSION else None
