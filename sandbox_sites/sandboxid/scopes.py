from collections.abc import Collection
from dataclasses import dataclass

OPENID = "openid"


@dataclass(frozen=True)
class Scope:
    name: str
    title: str
    meaning: str
    icon: str

    @property
    def is_locked(self) -> bool:
        return self.name == OPENID


SCOPES = (
    Scope(OPENID, "Sign you in", "Know which SandboxID is yours. Required.", "key-round"),
    Scope("profile", "Profile", "See your name and picture.", "circle-user-round"),
    Scope("email", "Email", "See your main email address.", "mail"),
    Scope("contacts", "Contacts", "See and download everyone you know.", "contact"),
    Scope("calendar.write", "Calendar", "Add, change and delete your events.", "calendar-days"),
)


def scopes_among(names: Collection[str]) -> list[Scope]:
    """Returns those of these scopes that exist, and always the locked one."""
    return [scope for scope in SCOPES if scope.is_locked or scope.name in names]


def scope_text(names: Collection[str]) -> str:
    return " ".join(scope.name for scope in scopes_among(names))
