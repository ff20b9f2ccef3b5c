import pytest
from django.contrib.auth.models import Permission, User

from tests.review.browsing import PASSWORD, fill_in_login, texts


class Panel:
    """A panel is served from this process, so that a test can write its records directly."""

    def __init__(self, url, chrome):
        self.url, self.chrome = url, chrome

    def open(self, path):
        self.chrome.get(self.url + path)

    def add_user(self, name, *permissions, is_superuser=False):
        user = User.objects.create_user(name, password=PASSWORD, is_staff=True, is_superuser=is_superuser)
        user.user_permissions.set(Permission.objects.filter(codename__in=permissions))

    def log_in(self, name="ada"):
        self.chrome.execute_cdp_cmd("Network.clearBrowserCookies", {})
        self.open("/admin/login/?next=/admin/password_change/")
        fill_in_login(self.chrome, name)
        assert name in texts(self.chrome, ".masthead > a")


@pytest.fixture
def panel(live_server, chrome):
    """The panel in `chrome`, where the superuser `ada` is logged in."""
    panel = Panel(live_server.url, chrome)
    panel.add_user("ada", is_superuser=True)
    panel.log_in()
    return panel
