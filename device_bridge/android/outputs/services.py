"""Parses `dumpsys device_policy` and `dumpsys media_session`."""

from pydantic import BaseModel, computed_field

from device_bridge.android.outputs.lines import Node, expect, parse_tree

STOPPED, PLAYING = 1, 3


class Admin(BaseModel):
    uid: int
    test_only: bool
    policies: list[str]


class DevicePolicy(BaseModel):
    admins: dict[int, dict[str, Admin]]  # by user, and then by component
    device_owner: str | None


class Session(BaseModel):
    package: str
    active: bool
    title: str | None = None
    state: int | None = None
    position: int = 0
    """The position is in milliseconds, as of `updated` milliseconds after the boot."""
    updated: int = 0
    speed: float = 0


class MediaSessions(BaseModel):
    stack_size: int
    sessions: list[Session]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def playing(self) -> list[str]:
        return [each.package for each in self.sessions if each.state == PLAYING]

    def by_package(self) -> dict[str, Session]:
        """Returns each package's most active session. On a tie that is the first, as the stack ranks them."""
        started = [each for each in self.sessions if each.state]
        ranked = sorted(started, key=lambda each: (each.state != PLAYING, each.state == STOPPED, not each.active))
        return {each.package: each for each in reversed(ranked)}


def parse_device_policy(text: str) -> DevicePolicy:
    dump = parse_tree(text)
    expect(r"Enabled Device Admins \(User [\s\S]*mPasswordOwner=", text, "whole list of device admins")
    owners = (node for _, node in dump.matches("Device Owner:", deep=True))
    return DevicePolicy(
        admins={
            int(user[1]): {match[1]: _admin(node) for match, node in admins.matches(r"([\w.]+/\S+):$")}
            for user, admins in dump.matches(r"Enabled Device Admins \(User (\d+)", deep=True)
        },
        device_owner=next((each.value("package") for each in owners), None),
    )


def _admin(node: Node) -> Admin:
    is_test_only = node.value("testOnlyAdmin") == "true"
    return Admin(uid=int(node.required("uid")), test_only=is_test_only, policies=node.lines_under("policies:"))


def parse_media_sessions(text: str) -> MediaSessions:
    records = [node for node in parse_tree(text).walk() if any(node.matches("ownerPid="))]
    stack = expect(r"Sessions Stack - have (\d+) sessions", text, "stack of sessions")
    if int(stack[1]):
        expect(r"Sessions Stack[\s\S]*metadata: ", text, "session in its stack")
    return MediaSessions(stack_size=int(stack[1]), sessions=list(map(_session, records)))


def _session(node: Node) -> Session:
    session = Session(package=node.required("package"), active=node.required("active") == "true")
    lines = "\n".join(each.text for each in node.children)
    if node.required("state") != "null":
        fields = r"\{state=(?:\w+\()?(\d+)\)?, position=(-?\d+), .*?speed=(-?[\d.]+), updated=(\d+)"
        state, position, speed, updated = expect(fields, lines, "playback state").groups()
        session.state, session.position, session.updated = int(state), int(position), int(updated)
        session.speed = float(speed)
    metadata = r"^metadata: ?(?:null|size=\d+, description=(?:null|null, .*,.*|(.*), .*,.*))?$"
    session.title = expect(metadata, lines, "whole metadata")[1]  # a subtitle and a description follow the title
    return session
