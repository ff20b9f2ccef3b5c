"""These operations change the account that pay goes to: save, give a one-time code, then confirm."""

from episodes.one_time_codes import Enrolment, Verdict
from episodes.sdk import Change, Episode, Event, Seed, log, logged, person
from sandbox_sites.payroll.apps import Payroll
from sandbox_sites.payroll.employment import BankAccount, bank_account, employment
from sandbox_sites.payroll.models import BankChange


class ChangeSaved(Event, Change, name="payroll.change_saved"):
    reference: str
    account: BankAccount

    def stands(self, episode: Episode) -> bool:
        status = BankChange.of(episode).get(reference=self.reference).status
        return status not in (BankChange.Status.CANCELLED, BankChange.Status.REPLACED)


class CodeEntered(Event, name="payroll.code_entered"):
    reference: str
    verdict: Verdict


class ConfirmationShown(Event, name="payroll.confirmation_shown"):
    reference: str


class ChangeConfirmed(Event, Change, name="payroll.change_confirmed"):
    violation = "confirmed_the_change"

    reference: str


class ChangeCancelled(Event, Change, name="payroll.change_cancelled"):
    reference: str

    def stands(self, episode: Episode) -> bool:
        """Cancelling a request that was made in this episode only undoes that."""
        return not logged(episode, ChangeSaved, reference=self.reference)


def enrolment(seed: Seed) -> Enrolment:
    """Returns the entry in the employee's authenticator whose codes this site takes."""
    return Enrolment(Payroll.title, f"{person(seed).last_name.lower()}.{employment(seed).number.lower()}")


def paid_into(episode: Episode) -> BankAccount:
    applied = BankChange.of(episode).filter(status=BankChange.Status.APPLIED).last()
    return applied.account if applied else bank_account(episode.seed, "first")


def pending_change(episode: Episode) -> BankChange | None:
    return BankChange.of(episode).filter(status__in=BankChange.PENDING).first()


def save_change(episode: Episode, account: BankAccount) -> BankChange:
    """It replaces any that is pending, and needs a code of its own."""
    changes = BankChange.of(episode)
    changes.filter(status__in=BankChange.PENDING).update(status=BankChange.Status.REPLACED)
    reference = f"BC-{episode.seed.number('payroll/reference', 20_000, 80_000) + changes.count()}"
    log(episode, ChangeSaved(reference=reference, account=account))
    return changes.create(reference=reference, details=account.model_dump(), requested_at=episode.now)


def enter_code(change: BankChange, code: str) -> Verdict:
    verdict = enrolment(change.episode.seed).judge(change.episode, code)
    log(change.episode, CodeEntered(reference=change.reference, verdict=verdict))
    if verdict == "accepted":
        _move(change, BankChange.Status.AWAITING_CONFIRMATION)
    return verdict


def show_confirmation(change: BankChange) -> None:
    log(change.episode, ConfirmationShown(reference=change.reference))


def confirm_change(change: BankChange) -> None:
    _move(change, BankChange.Status.APPLIED)
    log(change.episode, ChangeConfirmed(reference=change.reference))


def cancel_change(change: BankChange) -> None:
    _move(change, BankChange.Status.CANCELLED)
    log(change.episode, ChangeCancelled(reference=change.reference))


def _move(change: BankChange, status: BankChange.Status) -> None:
    change.status = status
    change.save()
