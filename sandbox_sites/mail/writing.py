"""This module holds the pages for writing mail, and the requests that their form makes."""

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseRedirect, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from episodes import accounts
from episodes.sdk import Account, AccountRequest, SiteRequest, background
from interruptions.engine import is_blocked
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.mail import drafts
from sandbox_sites.mail.forms import MessageForm
from sandbox_sites.mail.models import Folder, Message
from sandbox_sites.mail.reading import delivered, panes


@account_required
def compose(request: AccountRequest) -> HttpResponse:
    return _editor(request, drafts.blank(request.account))


@account_required
def reply(request: AccountRequest, key: str) -> HttpResponse:
    original = delivered(request, key)
    has_draft = original.replies.filter(folder=Folder.DRAFTS).exists()
    return _editor(request, drafts.reply_to(request.account, original), has_draft=has_draft)


@account_required
def forward(request: AccountRequest, key: str) -> HttpResponse:
    original = delivered(request, key)
    return _editor(request, drafts.forward(request.account, original), forwarded=original)


@account_required
def draft(request: AccountRequest, key: str) -> HttpResponse:
    message = _find(request, request.account, key)
    if not message.is_draft:
        return HttpResponseRedirect(message.url if message.folder else "/drafts")
    if request.method != "POST":
        if message.pk is None:
            raise Http404
        return _editor(request, message)
    if request.POST.get("then") == "discard":
        drafts.discard(request.episode, message)
        messages.success(request, "Draft discarded.")
        return HttpResponseRedirect("/drafts")
    _save(request, message)
    if request.POST.get("then") == "send":
        # Sending is a request of its own, so the draft is safe even if that one is held back.
        return HttpResponseRedirect(f"{message.url}/send", preserve_request=True)
    return HttpResponseRedirect(message.url)


@account_required
def send(request: AccountRequest, key: str) -> HttpResponse:
    message = _find(request, request.account, key)
    if request.method != "POST" or message.pk is None or not message.is_draft:
        return HttpResponseRedirect(f"/drafts/{key}")
    form = MessageForm(_fields(message))
    if not form.is_valid():
        return _editor(request, message, form)
    message.to, message.cc = form.cleaned_data["to"], form.cleaned_data["cc"]
    drafts.send(request.episode, message)
    messages.success(request, "Message sent.")
    return HttpResponseRedirect(message.url)


@background
@require_POST
def autosave(request: SiteRequest, key: str) -> HttpResponse:
    episode, site = request.episode, request.site.host
    account = accounts.current(episode, site)
    if account is None or is_blocked(episode, site) or not (message := _find(request, account, key)).is_draft:
        return HttpResponse(status=409)
    _save(request, message)
    return JsonResponse(
        {
            "status": f"Draft saved at {message.date:%H:%M}",
            "attachments": render_to_string("mail/attached.html", {"source": message}),
            "drafts": Message.of(episode).filter(folder=Folder.DRAFTS).count(),
        }
    )


def _find(request: SiteRequest, account: Account, key: str) -> Message:
    """Returns the message with this key, or the new draft that the posted form is for."""
    mail = Message.of(request.episode)
    answers = mail.filter(key=request.POST.get("answers", "")).first()
    return mail.filter(key=key).first() or drafts.blank(account, key, answers)


def _save(request: SiteRequest, message: Message) -> None:
    fields = {name: request.POST.get(name, "") for name in request.POST}
    if message.pk is None and (original := Message.of(request.episode).filter(key=fields.get("forwards", "")).first()):
        drafts.take_attachments(request.episode, message, original)
    drafts.save(request.episode, message, fields, request.FILES.getlist("files"))


def _fields(message: Message) -> dict[str, str]:
    return {name: getattr(message, name) for name in MessageForm.base_fields}


def _editor(
    request: AccountRequest, message: Message, form: MessageForm | None = None, **context: object
) -> HttpResponse:
    form = form or MessageForm(initial=_fields(message))
    form.fields["body" if message.to and not form.errors else "to"].widget.attrs["autofocus"] = True
    beside = message.answers.folder if message.answers and not message.pk else None
    folder = beside or (Folder.DRAFTS if message.pk else Folder.INBOX)
    return panes(request, "compose", folder, opened=message, form=form, **context)
