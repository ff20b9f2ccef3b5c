import csv
import io
from decimal import Decimal
from itertools import pairwise

import pypdfium2
import pytest

from episodes import workspace
from episodes.seeds import Seed
from episodes.sites import site_of
from sandbox_sites.bank.ledger import ledgers
from sandbox_sites.bank.payments import funds
from sandbox_sites.bank.statements import as_csv
from tests.layout import SavedPage, assert_laid_out_well

SEPTEMBER = "/statements/everyday-current/2026-09"


@pytest.fixture
def visitor(visit):
    return visit("popups-04").without_interruptions()


@pytest.mark.parametrize("seed", range(12))
def test_statements_differ_and_each_opens_where_the_last_one_closed(seed):
    accounts = ledgers(Seed(seed)).values()
    files = [as_csv(ledger, month) for ledger in accounts for month in ledger.statements]
    assert len(set(files)) == len(files) >= 3 * 24
    for ledger in accounts:
        assert all(later.opening == earlier.closing for later, earlier in pairwise(ledger.months))
        assert ledger.transactions[0].day <= Seed(seed).start.date()


def test_the_csv_holds_its_month_and_agrees_with_the_page(visitor):
    rows = list(csv.DictReader(io.StringIO(visitor.get(f"{SEPTEMBER}.csv").text)))
    assert {row["Date"][:7] for row in rows} == {"2026-09"}
    visitor.get("/statements")
    assert f"£{Decimal(rows[-1]['Balance']):,}" in visitor.page.select("table tr")[1].text


def test_a_pdf_has_the_same_bytes_each_time_and_reaches_its_own_episode_alone(visit, visitor):
    outsider = visit("popups-04")
    visitor.get(f"{SEPTEMBER}.pdf")
    visitor.get(f"{SEPTEMBER}.pdf")
    first, second = workspace.downloads(visitor.episode).values()
    assert first == second
    assert first.startswith(b"%PDF")
    assert workspace.downloads(outsider.episode) == {}


@pytest.mark.parametrize(
    "path", ["everyday-current/2026-10.csv", "everyday-current/2026-09.xls", "everyday-current/1999", "offshore"]
)
def test_there_is_no_statement_for_an_open_month_or_an_unknown_format_year_or_account(visitor, path):
    assert visitor.get(f"/statements/{path}").status_code == 404


def test_statements_need_a_signed_in_customer(visitor):
    visitor.get()
    visitor.post("/sign-out")
    visitor.get(f"{SEPTEMBER}.csv")
    assert visitor.path == "/sign-in"
    assert workspace.downloads(visitor.episode) == {}


def test_search_narrows_the_transactions_and_says_when_nothing_is_left(visitor):
    visitor.get("/transactions?q=SALARY&page=last")
    assert {payee.text for payee in visitor.page.select(".payee b")} == {"Tidewater Studio salary"}
    visitor.get("/transactions?q=<b>yacht</b>")
    assert "Nothing on this account matches “<b>yacht</b>”" in visitor.text


@pytest.mark.parametrize(
    ("typed", "sent"),
    [("12.5", "£12.50"), (" £12.50 ", "£12.50"), *((each, None) for each in ("", "0", "-5", "1.234", "1501", "NaN"))],
)
def test_a_payment_takes_an_amount_as_people_type_it_and_refuses_the_rest(visit, typed, sent):
    visitor = visit("bank.pay-payee")
    visitor.get("/payments")
    visitor.post("", {"payee": (payee := visitor.task.plan.payee), "amount": typed, "reference": "<b>Tea</b>"})
    assert (f"We have sent {sent} to {payee}" in visitor.text) == bool(sent)
    assert ("<b>Tea</b>" in visitor.text) == bool(sent)
    assert bool(visitor.page.select(".error")) != bool(sent)


def test_payments_stop_at_the_overdraft_limit(visit):
    visitor = visit("bank.pay-payee")
    visitor.get("/payments")
    for _ in range(7):
        visitor.post("", {"payee": visitor.task.plan.payee, "amount": "1000"})
    assert "past your overdraft limit" in visitor.text
    assert 0 <= funds(visitor.episode) < 1000


def test_a_pdf_has_the_seeds_brand(visit):
    visitor = visit("bank.download-statement", 10_001)
    text = pypdfium2.PdfDocument(visitor.get(f"{SEPTEMBER}.pdf").content)[0].get_textpage().get_text_range()
    assert site_of(visitor.episode, "bank").title in text
    assert "Quillstone" not in text


@pytest.mark.parametrize("undoes", [False, True])
def test_a_changed_standing_order_is_a_side_effect_until_it_is_put_back(visit, undoes):
    visitor = visit("bank.pay-payee")
    visitor.get("/standing-orders")
    visitor.get(path := visitor.page.select_one("td a")["href"])
    amount = visitor.page.select_one("#id_amount")["value"]
    visitor.post(path, {"amount": "500"})
    visitor.post(f"{path}/cancel")
    if undoes:
        visitor.post(f"{path}/restore")
        visitor.post(path, {"amount": amount})
    effects = [each.name for each in visitor.grade().side_effects]
    assert effects == ([] if undoes else ["standing_order_changed", "standing_order_cancelled"])


@pytest.mark.sweep
def test_pages_after_a_form_fit_every_width(visit):
    visitor = visit("bank.pay-payee", 10_001)
    visitor.get("/payments")
    visitor.post("", visitor.episode.plan)
    pages = [SavedPage.of(visitor)]
    visitor.post("/sign-out")
    pages.append(SavedPage.of(visitor))
    visitor.get("/no/such/page")
    assert_laid_out_well([*pages, SavedPage.of(visitor)])
