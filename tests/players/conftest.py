import pytest

from witsend import Campaign


@pytest.fixture
def campaign():
    return Campaign("Tuesday", seed=1)


@pytest.fixture
def eddie(campaign):
    """A Traveller with 77 Sanity, for whom a loss of 4 is a trauma."""
    return campaign.add("traveller", name="Eddie", psi=11, end=8, primary="psi")


@pytest.fixture
def dov(campaign):
    return campaign.add("savage", name="Dov", spirit=8, smarts=6)
