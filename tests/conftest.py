def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="also run every fast suite in the shipped bundle, and build again from nothing",
    )


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no processor is left waiting for one at the end."""
    items.sort(key=lambda item: item.path.stem not in ("test_wheel", "test_shipped_python"))
