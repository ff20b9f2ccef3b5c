from django.http import Http404, HttpResponse

from episodes.requests import SiteRequest, background
from sandbox_devices.sites import load_device
from sandbox_sites.common.pdf import pages, picture


@background
def page_picture(request: SiteRequest, index: int) -> HttpResponse:
    content = load_device(request.site.host, request.episode).state.files.get(request.GET.get("path", ""), b"")
    if index >= len(pages(content)):
        raise Http404
    return HttpResponse(picture(content, index), content_type="image/png")
