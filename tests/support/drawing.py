"""The players' drawing by itself, on a page of the built site, with no Python and no relay."""

import json
from contextlib import contextmanager

from support.browser import PHONE, at_the_table
from witsend.campaign.live import seating
from witsend.players.seats import seat_views

_MOUNT = """async () => {
    const { mount } = await import(new URL('../players/mount.js', document.scripts[0].src))
    const holder = document.createElement('main')
    seat.replaceWith(holder)
    window.outbox = []
    const send = (id, given) => draw(undefined, outbox.push({ id, given }))
    const page = mount(holder, { send })
    window.draw = (sent = window.last) =>
        page.draw((window.last = sent), { status: 'Live', inTouch: true, outbox })
    await document.fonts.load('1em Display')
}"""


def sent_to(campaign, who):
    """What a character's seat is sent, or with None the table's."""
    seating.open_table(campaign)
    return json.loads(json.dumps(next(v for seat, v in seat_views(campaign) if seat.who == who)))


def draw(page, sent):
    """Draws a view that has come with a reply to everything in the outbox."""
    page.evaluate("sent => { outbox.length = 0; draw(sent) }", sent)
    return page


@contextmanager
def drawing(browser, url, viewport=PHONE, **options):
    with at_the_table(browser, url, viewport, **options) as gm:
        gm.page.goto(f"{url}window.html")
        gm.page.evaluate(_MOUNT)
        yield gm.page
