from episodes.sdk import Change, Episode, Event, log
from sandbox_sites.weather.models import Alert
from sandbox_sites.weather.places import Place

TIMES = ("05:30", "06:00", "06:30", "07:00", "07:30", "08:00", "18:00", "21:00")


class AlertChanged(Event, Change, name="weather.alert_changed"):
    keyed_by = ("alert",)

    alert: str
    exists: bool

    def stands(self, episode: Episode) -> bool:
        return self.exists


def add(episode: Episode, place: Place, *, condition: str, limit: int, time: str, email: str) -> None:
    """Asking twice for the same alert makes one."""
    alert, _ = Alert.of(episode).get_or_create(
        slug=place.slug, condition=condition, limit=limit, time=time, email=email.casefold()
    )
    log(episode, AlertChanged(alert=str(alert), exists=True))


def delete(alert: Alert) -> None:
    alert.delete()
    log(alert.episode, AlertChanged(alert=str(alert), exists=False))
