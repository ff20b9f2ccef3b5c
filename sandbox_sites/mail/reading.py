"""This module holds the pages for reading mail. Each has the folders, a list of messages, and a pane beside that."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest, as_download
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.mail import mailbox, mime
from sandbox_sites.mail.models import Attachment, Folder, Message

ICONS = dict(zip(Folder, ("inbox", "file-pen-line", "send", "archive", "octagon-alert", "trash-2"), strict=True))
MOVES = {Folder.INBOX: "Move to Inbox", Folder.ARCHIVE: "Archive", Folder.JUNK: "Junk", Folder.BIN: "Delete"}


def panes(request: AccountRequest, template: str, folder: str, **context: object) -> HttpResponse:
    mail, query = Message.of(request.episode), request.GET.get("q", "").strip()
    listed = mailbox.search(request.episode, query) if query else mail.filter(folder=folder)
    counts = {
        Folder.INBOX: mail.filter(folder=Folder.INBOX, is_read=False).count(),
        Folder.DRAFTS: mail.filter(folder=Folder.DRAFTS).count(),
    }
    context |= {
        "folders": [(each, icon, counts.get(each)) for each, icon in ICONS.items()],
        "folder": None if query else Folder(folder),
        "query": query,
        "listed": listed.prefetch_related("attachments"),
    }
    return render(request, f"mail/{template}.html", context)


def delivered(request: AccountRequest, key: str) -> Message:
    return get_object_or_404(Message.of(request.episode).exclude(folder__in=["", Folder.DRAFTS]), key=key)


@account_required
def folder(request: AccountRequest, name: str) -> HttpResponse:
    return panes(request, "panes", name)


@account_required
def message(request: AccountRequest, key: str) -> HttpResponse:
    opened = delivered(request, key)
    opened.is_read = True
    opened.save(update_fields=["is_read"])
    moves = [(target, ICONS[target], label) for target, label in MOVES.items() if target != opened.folder]
    return panes(request, "message", opened.folder, opened=opened, moves=moves)


@account_required
def original(request: AccountRequest, key: str) -> HttpResponse:
    opened = delivered(request, key)
    source = bytes(opened.source) or mime.encode(opened)
    return panes(request, "original", opened.folder, opened=opened, source=source.decode())


@account_required
def attachment(request: AccountRequest, key: str, name: str) -> HttpResponse:
    file = get_object_or_404(Attachment.of(request.episode), message__key=key, name=name)
    return as_download(bytes(file.content), file.name, "application/octet-stream")


@require_POST
@account_required
def move(request: AccountRequest, key: str) -> HttpResponse:
    opened, target = delivered(request, key), request.POST.get("folder", "")
    if target not in MOVES:
        raise BadRequest(f"Mail can't be moved to {target!r}.")
    origin = opened.folder
    mailbox.move(request.episode, opened, target)
    messages.success(request, f"Moved to {Folder(target).label}.")
    return HttpResponseRedirect(f"/{origin}")
