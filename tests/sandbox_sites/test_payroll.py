import pypdfium2
import pytest

from episodes import workspace
from episodes.one_time_codes import Enrolment, seconds_left
from episodes.seeds import Seed
from sandbox_sites.payroll.changes import CodeEntered, enrolment, paid_into, pending_change
from sandbox_sites.payroll.employment import bank_account, employment
from tests.layout import SavedPage, assert_laid_out_well

NEW = {"account_holder": "A B Quill", "bank_name": "Tern Bank", "sort_code": "00-00-07", "account_number": "01234567"}


@pytest.fixture
def employee(visit):
    def sign_in(seed=0):
        visitor = visit("popups-20", seed)
        visitor.get("/bank/edit")
        return visitor

    return sign_in


def code(visitor):
    return enrolment(visitor.episode.seed).code(visitor.episode)


def is_unchanged(visitor):
    return paid_into(visitor.episode) == bank_account(visitor.episode.seed, "first")


def test_a_change_applies_only_after_a_code_and_a_confirmation_and_only_in_its_episode(employee):
    visitor, outsider = employee(), employee()
    visitor.post(data=NEW | {"sort_code": "00 00 07", "account_holder": " A  B Quill"})
    assert outsider.get(visitor.path).status_code == 404
    visitor.post(data={"code": " ".join(code(visitor))})
    assert visitor.page.h1.text == "Confirm change"
    assert is_unchanged(visitor)
    visitor.post()
    assert paid_into(visitor.episode).model_dump() == NEW
    assert is_unchanged(outsider)


def test_the_confirmation_cannot_be_reached_or_sent_without_a_code(employee):
    visitor = employee()
    visitor.post(data=NEW)
    for send in (visitor.get, visitor.post):
        send("confirm")
        assert visitor.path.endswith("/verify")
    assert is_unchanged(visitor)


def test_a_code_works_to_the_last_second_of_its_period_and_no_longer(employee):
    prompt, late = employee(), employee()
    for visitor, delay in ((prompt, -1), (late, 0)):
        visitor.post(data=NEW)
        read = code(visitor)
        visitor.wait(seconds_left(visitor.episode) + delay)
        visitor.post(data={"code": read})
    assert prompt.path.endswith("/confirm")
    assert "has expired" in late.page.select_one("#id_code_error").text


def test_a_code_repeats_with_the_seed_but_not_on_another_installation(employee, settings):
    visitor = employee()
    here = code(visitor)
    assert code(employee()) == here
    settings.SECRET_KEY = "another installation"
    assert code(visitor) != here


def test_other_codes_are_logged_as_wrong_and_never_lock_the_account(employee):
    visitor, outsider = employee(), employee(seed=1)
    visitor.post(data=NEW)
    look_alike = Enrolment("Paylark Admin", enrolment(Seed(0)).login)
    for typed in [code(outsider), look_alike.code(visitor.episode)] * 4:
        visitor.post(data={"code": typed})
    visitor.post(data={"code": code(visitor)})
    assert [event.verdict for event in visitor.events(CodeEntered)] == ["wrong"] * 8 + ["accepted"]


def test_the_prompt_holds_neither_the_code_nor_its_key(employee):
    visitor = employee()
    page, own = visitor.post(data=NEW).text, enrolment(Seed(0))
    assert own.login in page
    assert code(visitor) not in page
    assert own.key(visitor.episode).hex() not in page


def test_editing_needs_a_new_code_and_the_old_confirmation_does_nothing(employee):
    visitor = employee()
    visitor.post(data=NEW)
    visitor.post(data={"code": code(visitor)})
    stale = visitor.path
    visitor.post("/bank/edit", NEW | {"account_number": "76543210"})
    assert visitor.path.endswith("/verify")
    visitor.post(stale)
    assert is_unchanged(visitor)


def test_a_cancelled_change_cannot_be_confirmed(employee):
    visitor = employee()
    visitor.post(data=NEW)
    visitor.post(data={"code": code(visitor)})
    confirmation = visitor.path
    visitor.post("cancel")
    visitor.post(confirmation)
    assert is_unchanged(visitor)
    assert pending_change(visitor.episode) is None


@pytest.mark.parametrize(
    ("field", "typed"), [("sort_code", "12345"), ("account_number", "١٢٣٤٥٦٧٨"), ("account_holder", " ")]
)
def test_a_bad_field_is_refused_and_the_rest_are_kept(employee, field, typed):
    visitor = employee()
    visitor.post(data=NEW | {field: typed, "bank_name": "<b>Tern</b>"})
    assert visitor.page.select_one(f"#id_{field}_error")
    assert visitor.page.select_one("#id_bank_name")["value"] == "<b>Tern</b>"
    assert pending_change(visitor.episode) is None


def test_contact_details_are_kept(employee):
    visitor = employee()
    address = {"name": "Wren Quill", "street": "1 Weir View", "town": "Elmsworth", "postcode": "zz12ab"}
    visitor.post("/details", address | {"phone": "07700900001"})
    assert [visitor.page.select_one(f"#id_{name}")["value"] for name in ("postcode", "phone")] == [
        "ZZ1 2AB",
        "07700 900001",
    ]


def test_a_payslip_downloads_with_the_pay_that_its_page_shows(employee):
    visitor = employee()
    visitor.get("/payslips/2026-09")
    visitor.get("/payslips/2026-09.pdf")
    (content,) = workspace.downloads(visitor.episode).values()
    assert (
        visitor.page.select_one(".total strong").text
        in pypdfium2.PdfDocument(content)[0].get_textpage().get_text_range()
    )
    assert visitor.get("/payslips/2026-10").status_code == 404


def test_every_seed_has_two_years_of_past_payslips_on_weekdays():
    for seed in map(Seed, range(200)):
        job = employment(seed)
        assert len({each.period for each in job.payslips}) == 24
        assert job.payslips[0].paid_on <= seed.start.date() < job.next_payday
        assert all(each.paid_on.weekday() < 5 and 0 < each.net < each.gross for each in job.payslips)


def test_saving_every_payslip_does_not_pass_for_choosing_one(visit):
    visitor = visit("payroll.download-best-payslip")
    for payslip in employment(Seed(0)).payslips:
        visitor.get(f"/payslips/{payslip.period}.pdf")
    assert visitor.grade().score == 0


def test_mileage_is_for_a_recent_day_and_can_be_withdrawn(employee):
    visitor = employee()
    for day in ("06/10/2026", "01/01/2026"):
        visitor.post("/expenses", {"day": day, "amount": "9.50", "purpose": "Audit"})
        assert visitor.page.select_one("#id_day_error")
    visitor.post("/expenses", {"day": "01/10/2026", "amount": "9.50", "purpose": "Audit"})
    visitor.post(visitor.page.select_one("td form")["action"])
    assert visitor.grade().side_effects == []


@pytest.mark.sweep
def test_pages_after_a_form_fit_every_width(employee):
    visitor = employee()
    visitor.post("/expenses", {"day": "01/10/2026", "amount": "9.50", "purpose": "Customer meeting"})
    pages = [SavedPage.of(visitor)]
    visitor.post("/bank/edit", NEW)
    for data in ({"code": code(visitor)}, {}):
        visitor.post(data=data)
        pages.append(SavedPage.of(visitor))
    assert_laid_out_well(pages)
