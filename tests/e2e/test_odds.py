"""Live odds, and an adventure from its forecast to the table."""

from playwright.sync_api import expect

from support.browser import PATIENCE
from support.campaigns import party


def test_odds_follow_the_form_without_moving_it_and_can_be_hidden(gm):
    gm.load(party()).go("/check").fill("Loss", "0/10").tap("Odds")
    captain = gm.page.locator(".odds").first  # Sanity 63
    expect(gm.page.locator(".witness-chips .chip").first).to_contain_text("Holds 63%")
    expect(captain).to_contain_text("Holds 63% Average loss 3.7")
    expect(captain).to_contain_text("Temporary insanity 37%")
    below = gm.page.locator(".folds")
    place = below.evaluate("folds => folds.offsetTop")
    gm.fill("Loss", "0/2")
    expect(captain).to_contain_text("Average loss 0.7")
    expect(gm.page.locator("[data-odds=fresh]")).to_have_count(4)
    assert below.evaluate("folds => folds.offsetTop") == place

    gm.tap("Hide odds")
    assert "Holds" not in gm.text
    expect(gm.field("Loss")).to_have_value("0/2")
    gm.reload().tap("Odds").tap("Show odds").fill("Loss", "0/100d1000")
    expect(captain).to_contain_text("Estimated from 2,000 plays")
    gm.field("Loss").press("Enter")
    expect(gm.page.locator(".story")).to_have_count(4)


def test_a_forecast_is_cancelled_then_completed_and_its_step_played(gm):
    gm.load(party()).go("/adventures").fill("Name of the adventure", "The wreck").tap("Begin")
    gm.tap("A horror").fill("Name of the horror", "The frozen crew").fill("Sanity loss", "5/5")
    gm.tap("Add the step").tap("A rest").tap("Add the step")
    plan = gm.address

    # Tapped from within the page, so that a quick machine cannot finish the forecast first.
    gm.page.evaluate(
        """() => new MutationObserver((_, observer) => {
          const bar = document.getElementById("forecast-bar");
          if (!bar?.value) return;
          observer.disconnect();
          window.cancelledAt = bar.value;
          document.getElementById("forecast-leave").click();
        }).observe(document.body, { subtree: true, childList: true, attributes: true })"""
    )
    gm.tap("Forecast")
    expect(gm.page.get_by_role("heading", name="Add a step")).to_be_visible()
    assert gm.address == plan
    assert 0 < gm.page.evaluate("cancelledAt") < 2_000

    gm.ready().tap("Forecast")
    expect(gm.main).to_contain_text("Played 2,000 times", timeout=PATIENCE)
    expect(gm.card("The most dangerous step")).to_contain_text("1. The frozen crew")
    captain = gm.page.locator(".fate").first
    expect(captain).to_contain_text("63 now, ending at 58")
    expect(captain).to_contain_text("Trauma 100% ± 0.1")

    expect(gm.go("").page.locator(".score b").first).to_have_text("63")
    gm.tap("Play step 1 of 2")
    assert "63 → 58" in gm.text
    assert "Play step 2 of 2 Rest for 8 hours" in gm.text
