"""Every screen that links lead to."""

import re

from support.web import Tab


def screens(campaign):
    """Yields the tab at one screen of each kind, for each character and game."""
    tab = Tab.holding(campaign)
    waiting, seen = [tab.url], set()
    while waiting:
        address = waiting.pop()
        kind = re.sub(r"(?<=/)\d+$|(?<==)[^&]*", "", address)
        if kind not in seen:
            seen.add(kind)
            yield tab.get(address)
            waiting += [link[1:] for link in tab.page.links if link.startswith("#/")]
