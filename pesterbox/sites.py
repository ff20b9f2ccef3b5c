"""Describes a site that is not ours, such as the user's own app, as the host of an episode."""

import hashlib
import re
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, Field

from pesterbox.text import Text

TASK_PREFIX = "site:"
MAX_NAME_LENGTH = 40
_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[\w-]+(\.[\w-]+)*\.?|[0-9a-f]*:[0-9a-f:.]+", re.ASCII)


def origin_of(url: str) -> str:
    """Returns an address's origin as a browser spells it. No error quotes the address, which may hold a password."""
    if not re.match(r"(?i)https?://", url):
        raise ValueError("give an address that starts with http:// or https://")
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise ValueError("the address has no valid host and port") from None
    if not _HOST.fullmatch(host) or "\\" in parts.netloc:
        raise ValueError("the address must name one host, with no wildcard or space")
    name = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{name}" + ("" if port in (None, _PORTS[parts.scheme]) else f":{port}")


def bare_origin(text: str) -> str:
    """Reads an origin that someone has typed. That of a websocket is the same as a page's."""
    url = re.sub(r"(?i)^ws(s?)://", r"http\1://", text.strip())
    origin, parts = origin_of(url), urlsplit(url)
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError(f"an origin has only a scheme, a host and a port, as {origin} does")
    return origin


def without_query(url: str) -> str:
    """Returns a page's address with no query or fragment, either of which may carry a token."""
    return re.split("[?#]", url)[0]


def without_secrets(url: str) -> str:
    """Returns the address with no user name, password, query or fragment."""
    return origin_of(url) + (urlsplit(url).path or "/")


def _address(text: str) -> str:
    origin_of(url := text.strip())
    return url


def _instruction(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    return text.strip()


Address = Annotated[Text, Field(max_length=8_000), AfterValidator(_address)]
Instruction = Annotated[Text, Field(max_length=100_000), AfterValidator(_instruction)]
Origin = Annotated[str, Field(max_length=300), AfterValidator(bare_origin)]
Script = Annotated[Text, Field(max_length=100_000)]


class SiteOptions(BaseModel):
    site: Address | None = Field(None, description="The first page of your own app, in place of a `task`.")
    instruction: Instruction | None = Field(None, description="What the agent is to do on the `site`.")
    site_origins: list[Origin] = Field(
        [], max_length=100, description="The other origins that the `site` needs, such as its CDN's."
    )
    start_script: Script | None = Field(None, description="JavaScript to run once in the `site`'s first page.")
    end_script: Script | None = Field(
        None, description="JavaScript to run in the `site` as the episode ends. Its value is the grade's `page_value`."
    )

    @property
    def site_options(self) -> "SiteOptions":
        """This has these fields alone, from a model that has more."""
        return SiteOptions(**{name: getattr(self, name) for name in SiteOptions.model_fields})

    @property
    def origins(self) -> list[str]:
        """The browser may reach these. The first is the site's own."""
        return list(dict.fromkeys([origin_of(self.site or ""), *self.site_origins]))

    @property
    def task_id(self) -> str:
        """This names the job by its page, and differs for any other address, instruction or script."""
        address = urlsplit(self.site or "")
        name = re.sub(r"\W+", "-", PurePosixPath(address.path).stem or address.hostname or "", flags=re.ASCII)
        job = address._replace(netloc=self.origins[0], path=address.path or "/").geturl()
        digest = hashlib.sha256(repr((job, self.instruction, self.start_script, self.end_script)).encode())
        return f"{TASK_PREFIX}{name[:MAX_NAME_LENGTH].strip('-') or 'page'}-{digest.hexdigest()[:6]}"
