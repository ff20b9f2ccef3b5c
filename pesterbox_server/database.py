import atexit
from functools import cache

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from pesterbox.errors import PesterboxError
from pesterbox_server.cluster import Cluster
from pesterbox_server.services import check_shared_services

MIGRATION_LOCK = int.from_bytes(b"pester")


@cache
def open_database(*, migrate: bool = True) -> None:
    """Starts the private cluster unless there is a `DATABASE_URL`, and brings the schema up to date."""
    cluster = Cluster(settings.HOME)
    with cluster.exclusively():
        if not settings.DATABASE_URL:
            atexit.register(cluster.leave)
            cluster.join()
        with _connect() as direct:
            if migrate:
                direct.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])  # other machines have other homes
                _migrate()
    check_shared_services()
    atexit.register(connection.close_pool)  # type: ignore[attr-defined]


def has_database() -> bool:
    """Says whether `open_database` would find a database, and not make an empty one."""
    return bool(settings.DATABASE_URL) or Cluster(settings.HOME).exists


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, skip_checks=True)
    connection.close()


def _connect() -> psycopg.Connection:
    # The pool would try for half a minute, and then not say why it failed.
    try:
        return psycopg.connect(**{"connect_timeout": 10, **connection.get_connection_params()}, autocommit=True)
    except psycopg.Error as error:
        advice = "Check DATABASE_URL" if settings.DATABASE_URL else f"Read {settings.HOME / 'postgres.log'}"
        raise PesterboxError(f"Can't reach PostgreSQL: {str(error).splitlines()[0]}. {advice}.") from None
