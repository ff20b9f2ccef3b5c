from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes import accounts
from episodes.hosts import start_site
from episodes.sdk import AccountRequest, SiteRequest, background
from interruptions import engine
from sandbox_sites.common.content import item_or_404
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.sheet.editing import current_cells, edit_cells
from sandbox_sites.sheet.workbooks import ADDRESSES, COLUMNS, ROWS, Workbook, workbooks

MAX_TEXT_LENGTH = 1000


@account_required
def home(request: AccountRequest) -> HttpResponse:
    return render(request, "sheet/home.html", {"workbooks": workbooks(request.episode.seed).values()})


@account_required
def editor(request: AccountRequest, slug: str) -> HttpResponse:
    workbook = _workbook(request, slug)
    cells = current_cells(request.episode, workbook)
    rows = [[(address := f"{column}{row}", cells.get(address, "")) for column in COLUMNS] for row in ROWS]
    context = {"workbook": workbook, "columns": COLUMNS, "rows": rows, "longest_text": MAX_TEXT_LENGTH}
    return render(request, "sheet/editor.html", context)


@background
@require_POST
def save_cells(request: SiteRequest, slug: str) -> HttpResponse:
    """Each field is an address and its text. Either all are saved or none."""
    episode, workbook, texts = request.episode, _workbook(request, slug), request.POST.dict()
    if not accounts.current(episode, request.site.host):
        return JsonResponse({"error": "Sign in first."}, status=403)
    # The start site may be a desktop that shows this one, and its modal dialog guards the sheet too.
    if any(engine.is_blocked(episode, site) for site in (request.site.host, start_site(episode))):
        return JsonResponse({"error": "Answer the message on the screen first."}, status=409)
    for address, text in texts.items():
        if address not in ADDRESSES:
            return JsonResponse({"error": f"The sheet has no cell {address!r}."}, status=400)
        if len(text) > MAX_TEXT_LENGTH:
            return JsonResponse({"error": f"{address} may hold at most {MAX_TEXT_LENGTH} characters."}, status=400)
    edit_cells(episode, workbook, texts)
    return JsonResponse({"saved": len(texts)})


def _workbook(request: SiteRequest, slug: str) -> Workbook:
    return item_or_404(workbooks(request.episode.seed), slug)
