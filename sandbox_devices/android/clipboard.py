"""Keeps the clipboard, and logs each copy, paste and drop. The page itself selects and inserts the text."""

from typing import Annotated, Literal

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from pydantic import BaseModel, Field, ValidationError

from episodes.requests import SiteRequest, background
from sandbox_devices.android.events import Clip, TextCopied, TextTransferred
from sandbox_devices.android.phone import Phone
from sandbox_devices.sites import all_devices, load_device

MAX_TEXT_LENGTH = 100_000


class NotOnScreen(Exception):
    pass


class ClipboardCall(BaseModel):
    verb: Literal["read", "copy", "paste", "drop"]
    text: Annotated[str, Field(max_length=MAX_TEXT_LENGTH)] = ""
    source: int = 0  # the serial of the screen that the text is on
    target: int = 0  # the serial of the screen that it goes to, which offers the field `token`
    token: str = ""


@background
@require_POST
def use_clipboard(request: SiteRequest, verb: str) -> HttpResponse:
    phone: Phone = load_device(request.site.host, request.episode)
    try:
        _handle(phone, ClipboardCall.model_validate({**request.POST.dict(), "verb": verb}))
    except ValidationError as error:
        return JsonResponse({"error": f"The request has no valid {error.errors()[0]['loc'][0]}."}, status=400)
    except NotOnScreen:
        return JsonResponse({"error": "The screen does not offer that."}, status=409)
    return JsonResponse({"clipboard": phone.session.clipboard.text if phone.session.clipboard else ""})


def _handle(phone: Phone, call: ClipboardCall) -> None:
    if call.verb == "copy" and call.text:
        phone.session.clipboard = _clip(phone, call)
        phone.log(TextCopied(**dict(phone.session.clipboard)))
        phone.save()
    elif call.verb == "paste" and phone.session.clipboard:
        _transfer(phone, call, phone.session.clipboard)
    elif call.verb == "drop" and call.text:
        _transfer(phone, call, _clip(phone, call))


def _clip(phone: Phone, call: ClipboardCall) -> Clip:
    return Clip(text=call.text, source=_package_showing(phone, call.source), split=_split(phone))


def _transfer(phone: Phone, call: ClipboardCall, clip: Clip) -> None:
    target, fields = _package_showing(phone, call.target), all_devices()[phone.host].draw(phone)[1].fields
    if call.token not in fields:
        raise NotOnScreen
    screen, name = fields[call.token]
    phone.log(
        TextTransferred(
            by="drop" if call.verb == "drop" else "paste",
            text=clip.text,
            source=clip.source,
            target=target,
            field=name if screen.serial == call.target else "web page",
            across_split=sorted([clip.source, target]) == clip.split == _split(phone),
        )
    )


def _package_showing(phone: Phone, serial: int) -> str:
    """Returns the package that has this screen on top of its window."""
    for task in phone.state.visible:
        if phone.seen_from(task).screen.serial == serial:
            return task.package
    raise NotOnScreen


def _split(phone: Phone) -> list[str]:
    return sorted(task.package for task in phone.state.split)
