"""Programs that only some tests need. Where one is absent, those tests are skipped with the way to install it."""

import pytest

from pesterbox.programs import Program

REDIS = Program(
    "Redis",
    "PESTERBOX_REDIS_SERVER",
    ("redis-server",),
    "redis-server",
    "Install redis-server from your package manager",
    is_in_conda_line=True,
)
SEAWEEDFS = Program("SeaweedFS's weed", "PESTERBOX_WEED", ("weed",), "", "Install seaweedfs from conda-forge")


def path_or_skip(program):
    return str(program.find() or pytest.skip(program.advice))


def needs(program):
    return pytest.mark.skipif(not program.find(), reason=program.advice)
