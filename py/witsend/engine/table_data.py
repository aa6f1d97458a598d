"""Where the tables are: in the checkout, in an installed wheel or in the browser."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def table_files(system_id: str) -> dict[str, bytes]:
    """The JSON of each of a system's tables, by file stem, in order of stem."""
    shipped = _PACKAGE / "tables"
    folder = (shipped if shipped.is_dir() else _PACKAGE.parents[1] / "tables") / system_id
    paths = {path.stem: path for path in folder.iterdir() if path.suffix == ".json"}
    return {stem: paths[stem].read_bytes() for stem in sorted(paths)}
