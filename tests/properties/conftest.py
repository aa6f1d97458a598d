from hypothesis import settings


def pytest_configure(config):
    share = 100 if config.option.all else 33
    settings.register_profile(
        "seeded", derandomize=True, database=None, deadline=None, max_examples=share
    )
    settings.load_profile("seeded")
