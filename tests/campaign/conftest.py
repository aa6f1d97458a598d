import pytest

from witsend import Campaign


@pytest.fixture
def campaign():
    return Campaign("Tuesday", seed=7)


@pytest.fixture
def eddie(campaign):
    """A Traveller with Sanity 77."""
    return campaign.add("traveller", name="Eddie", psi=11, end=8, primary="psi")


@pytest.fixture
def rhee(campaign):
    """A Traveller with Sanity 70."""
    return campaign.add("traveller", name="Rhee", end=10)


@pytest.fixture
def lorna(campaign):
    """A Savage Worlds Wild Card with Sanity 6."""
    return campaign.add("savage", name="Lorna", spirit=8, smarts=6)
