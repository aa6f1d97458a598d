def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="add the fast suites in the shipped bundle, a second cold build and second relays",
    )


def pytest_collection_modifyitems(config, items):
    if not config.option.all:
        repeats = [item for item in items if item.get_closest_marker("second_relay")]
        config.hook.pytest_deselected(items=repeats)
        items[:] = [item for item in items if item not in repeats]
    # The longest tests go first, so that no processor is left waiting for one at the end.
    items.sort(key=lambda item: item.path.stem not in ("test_wheel", "test_shipped_python"))
