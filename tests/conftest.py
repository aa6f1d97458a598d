import gc

# With thousands of collected tests in memory, frequent collections take a seventh of the run.
gc.set_threshold(100_000, 50, 100)


def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="add every fast suite in the bundle, and the tests marked slow",
    )


def pytest_collection_modifyitems(config, items):
    if not config.option.all:
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]
    # One worker starts on the tests that need the site, longest first, and builds it. The others
    # start on the fast tests, and so do not wait for the build.
    items.sort(
        key=lambda item: (
            item.path.parent.name not in ("site", "e2e"),
            item.path.stem not in ("test_wheel", "test_shipped_python"),
        )
    )
