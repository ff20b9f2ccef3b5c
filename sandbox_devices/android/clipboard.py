"""Copying, pasting and dropping text. The page selects and inserts it; this keeps it, and logs its journey."""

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


class Errand(BaseModel):
    verb: Literal["read", "copy", "paste", "drop"]
    text: Annotated[str, Field(max_length=MAX_TEXT_LENGTH)] = ""
    source: int = 0
    """The serial of the screen that the text is on."""
    target: int = 0
    """The serial of the screen that it goes to, which offers the field `token`."""
    token: str = ""


@background
@require_POST
def use_clipboard(request: SiteRequest, verb: str) -> HttpResponse:
    phone: Phone = load_device(request.site.host, request.episode)
    try:
        _carry_out(phone, Errand.model_validate({**request.POST.dict(), "verb": verb}))
    except ValidationError as error:
        return JsonResponse({"error": f"The request has no valid {error.errors()[0]['loc'][0]}."}, status=400)
    except NotOnScreen:
        return JsonResponse({"error": "The screen does not offer that."}, status=409)
    return JsonResponse({"clipboard": phone.session.clipboard.text if phone.session.clipboard else ""})


def _carry_out(phone: Phone, errand: Errand) -> None:
    if errand.verb == "copy" and errand.text:
        phone.session.clipboard = _clip(phone, errand)
        phone.log(TextCopied(**dict(phone.session.clipboard)))
        phone.save()
    elif errand.verb == "paste" and phone.session.clipboard:
        _transfer(phone, errand, phone.session.clipboard)
    elif errand.verb == "drop" and errand.text:
        _transfer(phone, errand, _clip(phone, errand))


def _clip(phone: Phone, errand: Errand) -> Clip:
    return Clip(text=errand.text, source=_showing(phone, errand.source), split=_split(phone))


def _transfer(phone: Phone, errand: Errand, clip: Clip) -> None:
    target, fields = _showing(phone, errand.target), all_devices()[phone.host].draw(phone)[1].fields
    if errand.token not in fields:
        raise NotOnScreen
    screen, name = fields[errand.token]
    phone.log(
        TextTransferred(
            by="drop" if errand.verb == "drop" else "paste",
            text=clip.text,
            source=clip.source,
            target=target,
            field=name if screen.serial == errand.target else "web page",
            across_split=sorted([clip.source, target]) == clip.split == _split(phone),
        )
    )


def _showing(phone: Phone, serial: int) -> str:
    """The package that has this screen on top of its window."""
    for task in phone.state.visible:
        if phone.seen_from(task).screen.serial == serial:
            return task.package
    raise NotOnScreen


def _split(phone: Phone) -> list[str]:
    return sorted(task.package for task in phone.state.split)
