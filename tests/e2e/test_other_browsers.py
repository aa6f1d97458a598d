"""One play in WebKit, which iPhones run, and one in Firefox."""

import shutil

import pytest

from support.webdriver import driven

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


def play_a_check_and_reload(session, site_url):
    session.send("url", url=site_url)
    session.click("#welcome .primary")
    session.click(".dock a")
    session.click(".horror-chips label")
    assert "%" in session.text("[data-odds=fresh]")
    session.click("#check .dock button")
    story = session.text("#main-entry .cards")
    assert story.count("Horror Factor 16") == 4
    session.send("refresh")
    assert session.text("#main-entry .cards") == story


@pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")),
    reason="WebKit is not tested: install webkit2gtk-driver and xvfb.",
)
@pytest.mark.slow
def test_a_check_and_a_reload_in_webkit(site_url):
    with driven(["xvfb-run", "--auto-servernum", "WebKitWebDriver"], {}) as session:
        play_a_check_and_reload(session, site_url)


@pytest.mark.skipif(
    not (FIREFOX and shutil.which("geckodriver")),
    reason="Firefox is not tested: install it and geckodriver.",
)
def test_a_check_and_a_reload_in_firefox(site_url):
    prefs = {"network.dns.disabled": True, "network.proxy.type": 0}  # so it cannot call home
    options = {"binary": FIREFOX, "args": ["-headless"], "prefs": prefs}
    with driven(["geckodriver"], {"moz:firefoxOptions": options}) as session:
        play_a_check_and_reload(session, site_url)
