"""QR codes, as inline SVG."""

from typing import Any

from markupsafe import Markup

# 117 modules a side. On a phone that is under 3 px each: any finer, and cameras struggle.
LARGEST_VERSION = 25


def qr_code(address: str, data: str) -> Markup | None:
    """A code for the two texts joined, or None if it would not scan well."""
    import segno

    parts: Any = [address, data]  # each is packed in the mode that suits it
    try:
        # Compressed data is noise already, so trying all eight masks would only cost time.
        code = segno.make_qr(parts, error="l", mask=2)
    except segno.DataOverflowError:
        return None
    if int(code.version) > LARGEST_VERSION:
        return None
    return Markup(
        code.svg_inline(dark="#000", light="#fff", omitsize=True, svgclass=None, lineclass=None)
    )
