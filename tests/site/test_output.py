import pytest

from witsend.site import cli
from witsend.site.output import write_site
from witsend.site.paths import read_tree, write_tree
from witsend.site.tools import BuildError

OLD = {"index.html": b"old", "app-000000000000/app.tar": b"old"}
NEW = {"index.html": b"new", "app-111111111111/app.tar": b"new"}


def test_a_build_replaces_the_last_and_leaves_other_files_alone(tmp_path):
    theirs = {"CNAME": b"example.org", "app-ideas/notes.txt": b"mine"}
    write_tree(tmp_path, theirs)
    write_site(tmp_path, OLD)
    write_site(tmp_path, NEW)
    assert read_tree(tmp_path) == NEW | theirs


def test_someone_elses_site_is_not_overwritten(tmp_path):
    write_tree(tmp_path, {"index.html": b"my blog"})
    with pytest.raises(BuildError, match="new or empty folder"):
        write_site(tmp_path, NEW)
    assert read_tree(tmp_path) == {"index.html": b"my blog"}


def test_a_file_is_not_a_folder_to_build_into(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(BuildError, match="is a file"):
        write_site(tmp_path / "notes", NEW)


def test_the_build_command_writes_the_site_for_the_relay_it_is_given(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "site_files", lambda relay: {"index.html": relay.encode()})
    cli.main(["build", str(tmp_path), "--relay", "wss://relay.example/mqtt"])
    assert (tmp_path / "index.html").read_text() == "wss://relay.example/mqtt"
