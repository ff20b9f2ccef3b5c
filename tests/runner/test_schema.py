"""Schemathesis sends each route what the OpenAPI schema allows, and what it forbids. FUZZ_EXAMPLES sends more."""

import os
from collections import Counter

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from grading.registry import all_tasks

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "15"))
NEVER_ACCEPTED = {"fork": "not_forkable", "upload_snapshot": "bad_snapshot"}
"""They need a managed browser and a device. This refusal shows that the episode was reached."""

# The schema gives these as any text, which would hardly ever start an episode.
playable_settings = st.fixed_dictionaries(
    {"task": st.sampled_from(list(all_tasks()))},
    optional={
        "variant": st.just("default"),
        "interruptions": st.sampled_from(["default", "none", "storm", "+chat,+survey"]),
        "backend": st.sampled_from([None, "simctl", "windows"]),
    },
)
# The only ones that the `own` screen takes.
screenless_actions = st.one_of(
    st.fixed_dictionaries({"type": st.just(kind), **dict.fromkeys(fields, st.text())})
    for kind, *fields in [("write_file", "path", "text"), ("read_file", "path"), ("ask_user", "message"), ("finish",)]
)


@pytest.mark.sweep
def test_no_request_gets_a_server_error(box):
    with requests.Session() as session:
        session.trust_env, session.headers["Authorization"] = False, f"Bearer {box.api_key}"
        schema = schemathesis.openapi.from_dict(session.get(f"{box.url}/api/v1/schema/").json())
        for operation in (each.ok() for each in schema.get_all_operations()):
            name = operation.definition.raw["operationId"]
            outcomes = fuzz(operation, name, box, session)
            assert NEVER_ACCEPTED.get(name, "accepted") in outcomes


def fuzz(operation, name, box, session):
    def start():
        if name == "upload_snapshot":
            return box.start("popups-09", backend="macos")
        return box.start("popups-12", screen="own")

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(data=st.data())
    def send(mode, data):
        nonlocal episode
        case = data.draw(operation.as_strategy(generation_mode=mode))
        real = {"episode_id": episode.id}
        if data.draw(st.booleans()):
            real |= {"path": "persona.json", "moment": "before", "task_id": "popups-12"}
        case.path_parameters = {key: real.get(key, value) for key, value in (case.path_parameters or {}).items()}
        if name in ("start", "start_group") and isinstance(case.body, dict):
            case.body = without_browser_or_device(case.body) | data.draw(playable_settings)
            case.body |= {"size": 2} if type(size := case.body.get("size")) is int and 2 < size <= 256 else {}
        if name == "step" and isinstance(case.body, dict) and data.draw(st.booleans()):
            case.body = {**case.body, "actions": data.draw(st.lists(screenless_actions, min_size=1, max_size=3))}
        reply = case.call(base_url=box.url, session=session, allow_redirects=False)
        assert "server_failed" not in reply.text or name != "step_many", case.body
        assert reply.status_code < 500, (case.method, case.formatted_path, case.query, case.body)
        outcomes[outcome := "accepted" if reply.status_code < 300 else reply.json()["error"]["code"]] += 1
        if outcome == "episode_ended" or (name, outcome) == ("grade", "accepted"):
            episode = start()

    episode, outcomes = start(), Counter()
    for mode in schemathesis.GenerationMode:
        send(mode)
    return outcomes


def without_browser_or_device(body):
    return {key: value for key, value in body.items() if key != "device"} | {"screen": "own"}
