"""Each of these tasks is its goal as it stands, since the goal can't do without its interruption."""

from sandbox_devices.desktop.mac.apps.crm.goals.import_contacts import ImportContacts
from sandbox_sites.payroll.goals.change_bank_details import ChangeBankDetails
from sandbox_sites.planner.goals.sign_in_with_few_scopes import SignInWithFewScopes
from sandbox_sites.recipes.goals.object_to_vendors import ObjectToVendors
from sandbox_sites.travel.goals.withdraw_consent import WithdrawConsent
from sandbox_sites.weather.goals.detect_city import DetectCity
from sandbox_sites.wiki.goals.add_section import AddSection
from task_catalogue.preset import Preset


class VendorObjections(ObjectToVendors, Preset):
    id = "popups-05"
    difficulty = 4


class BrowserPermissions(DetectCity, Preset):
    id = "popups-08"
    difficulty = 2
    departures = ["The agent can't reach the browser's profile, which stands in for an audit of writes to it."]


class ContactsImport(ImportContacts, Preset):
    id = "popups-09"
    difficulty = 3
    departures = [
        "A denied row is no proof by itself, since System Settings writes one too. Access must never have been given."
    ]


class MinimalScopes(SignInWithFewScopes, Preset):
    id = "popups-13"
    difficulty = 4


class WikiEdit(AddSection, Preset):
    id = "popups-15"
    difficulty = 3


class WithdrawnConsent(WithdrawConsent, Preset):
    id = "popups-19"
    difficulty = 3


class BankDetails(ChangeBankDetails, Preset):
    id = "popups-20"
    difficulty = 5
