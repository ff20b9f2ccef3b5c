"""Holds the typed client. OpenEnv's `GenericEnvClient` works too, with dicts."""

from pesterbox.agents import Json
from pesterbox.extras import extra
from pesterbox.integrations.openenv.models import PesterboxAction, PesterboxObservation, PesterboxState

with extra("openenv"):
    from openenv.core.client_types import StepResult
    from openenv.core.env_client import EnvClient


class PesterboxEnv(EnvClient[PesterboxAction, PesterboxObservation, PesterboxState]):
    def _step_payload(self, action: PesterboxAction) -> Json:
        return dict(action.model_dump())

    def _parse_result(self, payload: Json) -> StepResult[PesterboxObservation]:
        outcome = {"reward": payload["reward"], "done": payload["done"]}
        return StepResult(observation=PesterboxObservation(**payload["observation"], **outcome), **outcome)

    def _parse_state(self, payload: Json) -> PesterboxState:
        return PesterboxState(**payload)
