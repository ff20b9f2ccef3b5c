from episodes.events import InputStarted, PageFocused, PageRequested
from episodes.models import Episode, EventRecord

_SIGNS = [each.event_name for each in (PageRequested, InputStarted, PageFocused)]


def has_attention(episode: Episode, site: str) -> bool:
    """Returns whether the visitor was last seen on this site, or has not been seen yet."""
    last = EventRecord.of(episode).filter(name__in=_SIGNS, time__gt=0).last()  # all tabs load at 0
    return last is None or last.payload["site"] == site
