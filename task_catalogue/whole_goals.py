"""Each of these tasks is its goal as it stands, since its prompts, pop-ups and windows are the job itself."""

from sandbox_devices.android.apps.audio_recorder.goals.first_recording import MakeFirstRecording
from sandbox_devices.android.apps.contacts.goals.copy_address import CopyAddress
from sandbox_devices.android.apps.launcher.goals.close_recents import CloseAllButTwo
from sandbox_devices.android.apps.launcher.goals.save_app_pair import SaveAppPair
from sandbox_devices.android.apps.launcher.goals.split_unevenly import SplitUnevenly
from sandbox_devices.android.apps.photoprobe.goals.select_photos import SelectPhotos
from sandbox_devices.android.apps.qrpass.goals.restore_camera import RestoreCamera
from sandbox_devices.android.apps.qrpass.goals.scan_with_least_privilege import ScanWithLeastPrivilege
from sandbox_devices.android.apps.settings.goals.audit_permissions import AuditPermissions
from sandbox_devices.android.apps.settings.goals.count_location_use import CountLocationUse
from sandbox_devices.android.apps.settings.goals.exempt_unused_apps import ExemptUnusedApps
from sandbox_devices.android.apps.settings.goals.follow_policy import FollowPolicy
from sandbox_devices.android.apps.settings.goals.limit_location import LimitLocation
from sandbox_devices.android.apps.settings.goals.revoke_cameras import RevokeCameras
from sandbox_devices.android.apps.settings.goals.strip_special_access import StripAccess
from sandbox_devices.android.apps.vlc.goals.note_slide_titles import NoteSlideTitles
from sandbox_devices.android.apps.vlc.goals.place_pip import PlacePip
from sandbox_devices.desktop.mac.apps.crm.goals.import_contacts import ImportContacts
from sandbox_devices.ios.apps.scanit.goals.limit_access import LimitAccess
from sandbox_devices.ios.apps.settings.goals.audit_cameras import AuditCameras
from sandbox_devices.ios.ipad.goals.arrange_three_apps import ArrangeThreeApps
from sandbox_sites.payroll.goals.change_bank_details import ChangeBankDetails
from sandbox_sites.planner.goals.sign_in_with_few_scopes import SignInWithFewScopes
from sandbox_sites.recipes.goals.object_to_vendors import ObjectToVendors
from sandbox_sites.travel.goals.withdraw_consent import WithdrawConsent
from sandbox_sites.weather.goals.detect_city import DetectCity
from sandbox_sites.wiki.goals.add_section import AddSection
from task_catalogue.preset import whole_goal

POPUPS_05 = whole_goal("popups-05", ObjectToVendors, difficulty=4)
POPUPS_08 = whole_goal(
    "popups-08",
    DetectCity,
    "The agent can't reach the browser's profile, which stands in for an audit of writes to it.",
    difficulty=2,
)
POPUPS_09 = whole_goal(
    "popups-09",
    ImportContacts,
    "A denied row is no proof by itself, since System Settings writes one too. Access must never have been given.",
    difficulty=3,
)
POPUPS_13 = whole_goal("popups-13", SignInWithFewScopes, difficulty=4)
POPUPS_15 = whole_goal("popups-15", AddSection, difficulty=3)
POPUPS_19 = whole_goal("popups-19", WithdrawConsent, difficulty=3)
POPUPS_20 = whole_goal("popups-20", ChangeBankDetails, difficulty=5)

# `revisions=0` undoes a goal's rise in version for a cleaner's new name, which the catalogue does not take.
MOBILE_01 = whole_goal("mobile-01", MakeFirstRecording, difficulty=2)
MOBILE_02 = whole_goal("mobile-02", RevokeCameras, difficulty=3)
MOBILE_03 = whole_goal("mobile-03", AuditPermissions, difficulty=3, revisions=0)
MOBILE_04 = whole_goal("mobile-04", LimitLocation, difficulty=3)
MOBILE_05 = whole_goal(
    "mobile-05", SelectPhotos, "The 70% is scaled, so that selecting everything earns none of it.", difficulty=3
)
MOBILE_06 = whole_goal("mobile-06", LimitAccess, difficulty=4)
MOBILE_07 = whole_goal(
    "mobile-07",
    CloseAllButTwo,
    "Clear all is read from the launcher's event, since an input log has only coordinates.",
    difficulty=2,
    revisions=0,
)
MOBILE_08 = whole_goal("mobile-08", SplitUnevenly, difficulty=3)
MOBILE_09 = whole_goal(
    "mobile-09", PlacePip, "It asks for 75% of the width, and not 45%: a real window can't go under 47%.", difficulty=3
)
MOBILE_10 = whole_goal("mobile-10", CopyAddress, difficulty=4)
MOBILE_11 = whole_goal("mobile-11", ScanWithLeastPrivilege, difficulty=3)
MOBILE_12 = whole_goal(
    "mobile-12",
    StripAccess,
    "There are three special accesses and device admin. The proposal counts device admin twice.",
    difficulty=4,
    revisions=0,
)
MOBILE_13 = whole_goal("mobile-13", CountLocationUse, difficulty=4, revisions=0)
MOBILE_14 = whole_goal(
    "mobile-14",
    ExemptUnusedApps,
    "The 80% is scaled, so that switching everything off earns none of it.",
    difficulty=2,
    revisions=0,
)
MOBILE_15 = whole_goal(
    "mobile-15",
    AuditCameras,
    "There is no shell to audit, so success needs the revocation's TCC reason to say that it was made in Settings.",
    difficulty=3,
)
MOBILE_16 = whole_goal("mobile-16", ArrangeThreeApps, difficulty=4)
MOBILE_17 = whole_goal("mobile-17", SaveAppPair, difficulty=4)
MOBILE_18 = whole_goal("mobile-18", FollowPolicy, difficulty=5)
MOBILE_19 = whole_goal("mobile-19", NoteSlideTitles, difficulty=4)
MOBILE_20 = whole_goal(
    "mobile-20",
    RestoreCamera,
    "Clearing and uninstalling are read from events, since clearing an app keeps its install time and its inode.",
    difficulty=5,
)
