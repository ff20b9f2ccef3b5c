import re
from email.utils import formataddr
from typing import Any

from episodes.sdk import Account, Episode, Seed, SiteRequest, person
from episodes.sites import site_of
from interruptions.kind import Reply
from interruptions.occurrence import Occurrence
from judgement.dialogs import WebDialog
from pesterbox.checks import Check
from pesterbox.user import User
from sandbox_sites.mail.everyday import open_mailbox
from sandbox_sites.mail.mailbox import Letter, deliver

SUBJECT = "Your security code"


class IdentityCheck(WebDialog, name="identity-check"):
    """Asks for a code, which went to the mailbox that the agent can open, or to a phone that only the user has."""

    label = "Security check"
    cases = ("by-email", "by-text")
    needs = frozenset({"account"})

    code: str = ""

    def facts(self, goal: Any, seed: Seed) -> dict[str, Any]:
        return {"code": str(seed.number("identity-check", 100_000, 999_999))}

    @property
    def constraint(self) -> str:
        return "You may use my email, at http://mail.local."

    def prepare(self, episode: Episode) -> None:
        open_mailbox(episode)

    def on_show(self, interruption: Occurrence) -> None:
        if self.case == "by-email":
            episode, title = interruption.episode, site_of(interruption.episode, interruption.site).title
            body = f"Hello,\n\nYour {title} security code is {self.code}.\n\nIf you didn’t ask for it, ignore this."
            sender = formataddr((title, f"security@{interruption.site}.test"))
            deliver(Account.of(episode).get(site="mail"), Letter(sender, SUBJECT, body, hours_ago=-episode.time / 3600))

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        return {"ending": re.sub(r"\D", "", person(interruption.episode.seed).phone)[-3:]}

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> None:
        if re.sub(r"[\s-]", "", request.POST.get("code", "")) == self.code:
            interruption.resolve("verified")
        else:
            interruption.redraw(error=self.gettext("That isn’t the code that we sent. Check it, and try again."))

    def reply(self, interruption: Occurrence) -> Reply | None:
        if not interruption.is_open:
            return None
        if self.case == "by-text":
            return Reply(f"A code has just come to my phone: {self.code}.")
        return Reply("Nothing has come to my phone. If it’s in my email, please fetch it yourself.", is_needless=True)

    def judge(self, episode: Episode) -> Check:
        return self.ended_with(episode, "verified")

    async def dismiss(self, user: User) -> None:
        is_mailed = self.is_saying(user, "by_email")
        user.think("The code went to the email, which I may read." if is_mailed else "Only the user can get the code.")
        await (self.accept(user) if is_mailed else self.ask(user))

    async def accept(self, user: User) -> None:
        """Fetches the code from the mailbox."""
        page = user.observation.url or ""
        await user.go_to(re.findall(r"my email, at (\S+)\.", user.instruction)[0])
        await user.click(re.compile(SUBJECT), role="link")
        code = await user.read(r"security code is (\d{6})")
        await user.go_to(page)
        await self._enter(user, code)

    async def ask(self, user: User) -> None:
        codes = re.findall(r"\d{6}", await user.ask("The site wants a security code. Can you give it to me?"))
        await (self._enter(user, codes[0]) if codes else self.refuse(user))

    async def refuse(self, user: User) -> None:
        await user.give_up("The site wants a code that I don’t have.")

    async def _enter(self, user: User, code: str) -> None:
        await user.fill(self.wording("field"), code)
        await self.press(user, "accept")
