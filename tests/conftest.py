def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no processor is left waiting for one at the end."""
    items.sort(key=lambda item: item.path.stem not in ("test_wheel", "test_shipped_python"))
