import pytest

from tests.outside.app import running


@pytest.fixture
def app():
    with running() as app:
        yield app


@pytest.fixture
def on_app(start, app):
    """Starts an episode on a path of `app`, by default with no interruptions."""

    def on_app(path="/", interruptions="none", **settings):
        return start(None, site=app.url + path, instruction="Save a note.", interruptions=interruptions, **settings)

    return on_app
