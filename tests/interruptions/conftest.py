import pytest

from tests.driving import local_client


@pytest.fixture(scope="session")
def showroom(server_environment):
    """A client of a server whose tasks only show an interruption."""
    with local_client(server_environment, PESTERBOX_TASKS="tests.interruptions.look_tasks") as client:
        yield client
