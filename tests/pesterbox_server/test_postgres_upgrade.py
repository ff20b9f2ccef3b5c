"""A home folder outlives the PostgreSQL that made it."""

import os
import re
import shlex
from pathlib import Path

import pytest

from pesterbox import calls
from pesterbox.errors import PesterboxError
from pesterbox_server.cluster import Cluster
from pesterbox_server.postgres import Installation
from tests.driving import local_client

OLD_BIN = os.environ.get("OLD_POSTGRES_BIN", "")
pytestmark = pytest.mark.skipif(not OLD_BIN, reason="OLD_POSTGRES_BIN names no bin folder of an older PostgreSQL")


@pytest.fixture
def versions():
    old, new = Installation(Path(OLD_BIN)).version, Installation.current().version
    assert old < new
    return old, new


def open_and_close(home):
    cluster = Cluster(home)
    try:
        with cluster.exclusively():
            cluster.join()
    finally:
        cluster.leave()


@pytest.fixture
def old_home(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PESTERBOX_PG_CTL", f"{OLD_BIN}/pg_ctl")
        open_and_close(tmp_path)
    return tmp_path


@pytest.mark.sweep
def test_the_command_that_the_error_names_recovers_the_data(server_environment, cli, tmp_path, versions):
    old, new = versions
    (home := tmp_path / "a home").mkdir()
    with local_client(server_environment, PESTERBOX_HOME=str(home), PESTERBOX_PG_CTL=f"{OLD_BIN}/pg_ctl") as client:
        episode = client.start("popups-11", screen="own")
        episode.write_file("kept.bin", bytes(range(256)))
        grade, events = episode.grade("São João"), episode.events()

    refusal = cli("run", "--agent=idle", "--tasks=mobile-02", PESTERBOX_HOME=str(home))
    assert refusal.returncode == 1
    assert f"made by PostgreSQL {old}, and this machine has {new}" in refusal.stderr
    command = re.search(r"`pesterbox (.*?)`", refusal.stderr)[1].replace("DIR/bin", OLD_BIN)
    upgrade = cli(*shlex.split(command), PESTERBOX_HOME=str(home))
    assert upgrade.returncode == 0, upgrade

    assert (home / "postgres/PG_VERSION").read_text() == f"{new}\n"
    assert [file.read_text() for file in home.glob("postgres.*/PG_VERSION")] == [f"{old}\n"]
    with local_client(server_environment, PESTERBOX_HOME=str(home)) as client:
        episode._send = client.send
        assert (episode.grade(), episode.events()) == (grade, events)
        assert client.send(calls.read_file(episode.id, "kept.bin")) == bytes(range(256))
        assert client.start("popups-11", screen="own").grade().status == "graded"
        with pytest.raises(PesterboxError, match="Another command is using the database"):
            Cluster(home).upgrade(None)


def test_the_old_version_is_used_while_it_is_installed(old_home, monkeypatch, versions):
    monkeypatch.setenv("PESTERBOX_PG_CTL", str(Installation.current().folder / "pg_ctl"))
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{OLD_BIN}")
    open_and_close(old_home)
    assert "from PostgreSQL {} to {}".format(*versions) in Cluster(old_home).upgrade(None)
    assert "already" in Cluster(old_home).upgrade(None)


def test_an_upgrade_that_fails_or_is_cut_short_loses_nothing(old_home, versions):
    old, _ = versions
    with pytest.raises(PesterboxError, match=f"only {old} can read it. Install that too"):
        Cluster(old_home).upgrade(None)
    with pytest.raises(PesterboxError, match=f"has no pg_ctl of PostgreSQL {old}"):
        Cluster(old_home).upgrade(old_home)
    assert (old_home / "postgres/PG_VERSION").read_text() == f"{old}\n"

    Cluster(old_home).upgrade(Path(OLD_BIN))
    (old_home / "postgres/marker").touch()
    (old_home / "postgres").rename(old_home / "postgres.upgraded")  # as it is between the last two renames
    open_and_close(old_home)
    assert (old_home / "postgres/marker").exists()


def test_a_database_from_a_newer_version_names_both_too(tmp_path, versions):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres/PG_VERSION").write_text("99\n")
    with pytest.raises(PesterboxError, match=f"PostgreSQL 99, and this machine has {versions[1]}.*PESTERBOX_PG_CTL"):
        open_and_close(tmp_path)
