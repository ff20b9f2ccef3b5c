from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.payroll import views

urlpatterns = site_urls(
    path("", views.page, {"name": "overview"}),
    path("payslips", views.payslips),
    path("payslips/<slug:period>", views.payslip),
    path("payslips/<slug:period>.pdf", views.download),
    path("expenses", views.claim_expense),
    path("expenses/<slug:reference>/withdraw", views.withdraw_expense),
    path("details", views.details),
    path("bank", views.page, {"name": "bank"}),
    path("bank/edit", views.edit_bank),
    path("bank/changes/<slug:reference>/verify", views.verify),
    path("bank/changes/<slug:reference>/confirm", views.confirm),
    path("bank/changes/<slug:reference>/cancel", views.cancel),
)
