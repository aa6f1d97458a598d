"""Scanning a page's QR code, and auditing the page with axe-core."""

from base64 import b64encode

from witsend.site.paths import PROJECT

SCAN = """async (png) => {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))
    const image = await createImageBitmap(new Blob([bytes]))
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d')
    canvas.drawImage(image, 0, 0)
    const { data, width, height } = canvas.getImageData(0, 0, image.width, image.height)
    return jsQR(data, width, height)?.data
}"""
# Axe's preloading copies a shadow root's styles inline, which the page's policy forbids.
AUDIT = """async () => {
    for (const one of document.getAnimations()) {
        if (Number.isFinite(one.effect.getComputedTiming().endTime)) one.finish()
    }
    const { violations } = await axe.run({
        preload: false, rules: { 'target-size': { enabled: true } } })
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`)
    return document.documentElement.scrollWidth > innerWidth ? [...found, 'sideways'] : found
}"""


def with_library(page, name, path):
    if not page.evaluate(f"'{name}' in window"):
        source = (PROJECT / "node_modules" / path).read_text(encoding="utf-8")
        page.evaluate(f"() => {{ {source}\n}}")
    return page


def assert_accessible(*pages):
    for page in pages:
        faults = with_library(page, "axe", "axe-core/axe.min.js").evaluate(AUDIT)
        assert faults == [], faults


def scan(page):
    png = b64encode(page.get_by_role("img", name="QR code").screenshot()).decode()
    return with_library(page, "jsQR", "jsqr/dist/jsQR.js").evaluate(SCAN, png)
