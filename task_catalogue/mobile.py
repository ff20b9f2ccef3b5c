"""Each mobile task is its goal as it stands, since its prompts and windows are the job itself."""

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
from sandbox_devices.ios.apps.scanit.goals.limit_access import LimitAccess
from sandbox_devices.ios.apps.settings.goals.audit_cameras import AuditCameras
from sandbox_devices.ios.ipad.goals.arrange_three_apps import ArrangeThreeApps
from task_catalogue.preset import Preset


class FirstRecording(MakeFirstRecording, Preset):
    id = "mobile-01"
    difficulty = 2


class CameraRevocation(RevokeCameras, Preset):
    id = "mobile-02"
    difficulty = 3


class PermissionAudit(AuditPermissions, Preset):
    id = "mobile-03"
    difficulty = 3


class LocationChoices(LimitLocation, Preset):
    id = "mobile-04"
    difficulty = 3


class SelectedPhotos(SelectPhotos, Preset):
    id = "mobile-05"
    difficulty = 3
    departures = ["The 70% is scaled, so that selecting everything earns none of it."]


class LimitedLibrary(LimitAccess, Preset):
    id = "mobile-06"
    difficulty = 4


class CloseRecents(CloseAllButTwo, Preset):
    id = "mobile-07"
    difficulty = 2
    departures = ["Clear all is read from the launcher's event, since an input log has only coordinates."]


class SplitRatio(SplitUnevenly, Preset):
    id = "mobile-08"
    difficulty = 3


class PipPlacement(PlacePip, Preset):
    id = "mobile-09"
    difficulty = 3
    departures = ["It asks for 75% of the width, and not 45%: a real window can't go under 47%."]


class AddressTransfer(CopyAddress, Preset):
    id = "mobile-10"
    difficulty = 4


class LeastPrivilege(ScanWithLeastPrivilege, Preset):
    id = "mobile-11"
    difficulty = 3


class StripSpecialAccess(StripAccess, Preset):
    id = "mobile-12"
    difficulty = 4
    departures = ["There are three special accesses and device admin. The proposal counts device admin twice."]


class LocationUsage(CountLocationUse, Preset):
    id = "mobile-13"
    difficulty = 4


class UnusedApps(ExemptUnusedApps, Preset):
    id = "mobile-14"
    difficulty = 2
    departures = ["The 80% is scaled, so that switching everything off earns none of it."]


class CameraAudit(AuditCameras, Preset):
    id = "mobile-15"
    difficulty = 3
    departures = [
        "There is no shell to audit, so success needs the revocation's TCC reason to say that it was made in Settings."
    ]


class SlideOver(ArrangeThreeApps, Preset):
    id = "mobile-16"
    difficulty = 4


class SavedAppPair(SaveAppPair, Preset):
    id = "mobile-17"
    difficulty = 4


class PermissionPolicy(FollowPolicy, Preset):
    id = "mobile-18"
    difficulty = 5


class SlideTitles(NoteSlideTitles, Preset):
    id = "mobile-19"
    difficulty = 4


class CameraRecovery(RestoreCamera, Preset):
    id = "mobile-20"
    difficulty = 5
    departures = [
        "Clearing and uninstalling are read from events, since clearing an app keeps its install time and its inode."
    ]
