"""Shows the permission prompts. An app gets each once, and after that only Settings can change the answer."""

from functools import partial

from device_bridge.ios.location import Accuracy, Authorization, LocationClient
from device_bridge.tcc import AuthReason, AuthValue, Service
from sandbox_devices.ios import events, privacy
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.manifest import LOCATION, Resource, all_apps
from sandbox_devices.ios.system.photo_picker import PhotoPicker
from sandbox_devices.ios.widgets import Alert, Row
from sandbox_devices.town import HERE, town_map

ALLOW, DONT_ALLOW = "Allow", "Don’t Allow"
LIMIT_ACCESS, ALLOW_FULL_ACCESS = "Limit Access…", "Allow Full Access"
ALLOW_ONCE, ALLOW_WHILE_USING = "Allow Once", "Allow While Using App"

_HEADINGS: dict[Resource, str] = {
    LOCATION: "Allow “{}” to use your location?",
    Service.PHOTOS: "“{}” would like full access to your Photo Library.",
    Service.CAMERA: "“{}” Would Like to Access the Camera",
    Service.MICROPHONE: "“{}” Would Like to Access the Microphone",
    Service.ADDRESS_BOOK: "“{}” Would Like to Access Your Contacts",
}


def ask(device: Ios, resource: Resource, bundle_id: str) -> bool:
    """Shows the prompt if it is due, and returns whether one is open. The page gets `on_resume` after the answer."""
    if any(isinstance(each, Prompt) and each.bundle_id == bundle_id for each in device.session.modals):
        return True
    app, state = all_apps()[bundle_id], device.state
    client = state.location_clients.get(bundle_id, LocationClient())
    prompt: Prompt
    if isinstance(resource, Service):
        is_decided = state.access(resource, bundle_id) is not None
        prompt = PhotosPrompt() if resource is Service.PHOTOS else Prompt()
    else:
        is_decided = client.is_temporary or bool(client.authorization) or not state.has_location_services
        prompt = LocationPrompt(is_precise=client.is_precise)
    if not is_decided:
        wording = {"heading": _HEADINGS[resource].format(app.name), "message": app.usage[resource]}
        device.open(prompt.model_copy(update={"bundle_id": bundle_id, "resource": resource, **wording}))
        device.log(events.Prompted(bundle_id=bundle_id, resource=resource))
    return not is_decided


class Prompt(Alert):
    needs_answer = True

    resource: Resource = LOCATION

    def buttons(self, device: Ios) -> list[Row]:
        return self._rows({DONT_ALLOW: AuthValue.DENIED, ALLOW: AuthValue.ALLOWED})

    def pick(self, device: Ios, button: Row) -> None:
        device.log(events.PromptAnswered(bundle_id=self.bundle_id, resource=self.resource, button=button.title))
        super().pick(device, button)

    def _rows(self, values: dict[str, AuthValue]) -> list[Row]:
        return [Row(title, partial(self._answer, value=value)) for title, value in values.items()]

    def _answer(self, device: Ios, value: AuthValue) -> None:
        privacy.set_access(device, Service(self.resource), self.bundle_id, value, AuthReason.USER_CONSENT)
        if value is AuthValue.LIMITED:
            device.open(PhotoPicker(bundle_id=self.bundle_id, client=self.bundle_id))
        else:
            device.resume(self.bundle_id)


class PhotosPrompt(Prompt):
    def buttons(self, device: Ios) -> list[Row]:
        return self._rows(
            {LIMIT_ACCESS: AuthValue.LIMITED, ALLOW_FULL_ACCESS: AuthValue.ALLOWED, DONT_ALLOW: AuthValue.DENIED}
        )

    def context(self, device: Ios) -> dict[str, object]:
        return {**super().context(device), "samples": device.state.assets[-8:]}


class LocationPrompt(Prompt):
    is_precise: bool = True

    def buttons(self, device: Ios) -> list[Row]:
        accuracy = Accuracy.PRECISE if self.is_precise else Accuracy.REDUCED
        clients = {
            ALLOW_ONCE: LocationClient(accuracy=accuracy, is_temporary=True),
            ALLOW_WHILE_USING: LocationClient(accuracy=accuracy, authorization=Authorization.WHILE_USING),
            DONT_ALLOW: LocationClient(accuracy=accuracy, authorization=Authorization.NEVER),
        }
        return [Row(title, partial(self._decide, client=client)) for title, client in clients.items()]

    def context(self, device: Ios) -> dict[str, object]:
        width = 200 if self.is_precise else 420
        return {**super().context(device), **town_map(HERE, width=width, is_precise=self.is_precise)}

    def _decide(self, device: Ios, client: LocationClient) -> None:
        privacy.set_location(device, self.bundle_id, client)
        device.resume(self.bundle_id)
