import pytest

from sandbox_devices.embedding import WebFrame


@pytest.mark.parametrize("typed", ["news.local/sport", " http://News.local/sport", "HTTPS://news.local/sport"])
def test_an_address_may_be_typed_with_either_scheme(typed):
    frame = WebFrame(address="")
    frame.go_to(typed)
    assert (frame.address, frame.is_reachable) == ("news.local/sport", True)
