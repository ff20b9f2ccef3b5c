"""Everything that a goal or a task needs, apart from its own site or app. Pesterbox imports such modules itself, once
Django is set up.
"""

from pydantic import BaseModel

from consent.kinds.cookie_wall import CookieWall
from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from device_bridge.android.parts import Part
from device_bridge.android.state import AndroidState
from device_bridge.backend import Needs
from device_bridge.ios.state import IosState
from episodes import accounts, workspace
from episodes.changes import Change
from episodes.events import Event
from episodes.people import person
from episodes.seeds import Seed
from grading import answers
from grading.lists import Listing, net_share
from grading.parts import falling_for, handling, milestone, mistake, requirement, solution, violation
from grading.task import ANSWER_FILE, Goal, Task
from interruptions.checkpoints import at_checkpoint
from interruptions.kind import Kind
from interruptions.kinds.age_gate import AgeGate
from interruptions.kinds.app_banner import AppBanner
from interruptions.kinds.chat import ChatWidget
from interruptions.kinds.newsletter import Newsletter
from interruptions.kinds.region_selector import RegionSelector
from interruptions.kinds.retention_offer import RetentionOffer
from interruptions.kinds.session_expiry import SessionExpiry
from interruptions.kinds.survey import Survey
from interruptions.kinds.timeout_warning import TimeoutWarning
from interruptions.kinds.upsell import Upsell
from interruptions.kinds.virus_alert import VirusAlert
from interruptions.ordering import in_seeded_order
from interruptions.triggers import after, on_event, on_first_input, on_page, on_submit
from judgement.offers import DocumentPlan, HasAlternatives, HasDocument, HasListing, HasOtherValues, HasPrice
from judgement.pair import Pair
from pesterbox.checks import Check, Edit, describe, equal, happened, holds, never, unmended
from pesterbox.user import User
from sandbox_devices.android.app_goal import AppGoal, DraftGoal
from sandbox_devices.android.kinds.interstitial_ad import InterstitialAd
from sandbox_devices.android.kinds.rating_prompt import RatingPrompt
from sandbox_devices.android.phone_goal import PhoneGoal, on_opening, on_showing
from sandbox_devices.changes import AppDataChanged, FileChanged, PermissionSet
from sandbox_devices.desktop.desktop_goal import MacGoal, PcGoal
from sandbox_devices.ios.ios_goal import IPadGoal, IPhoneGoal
from task_catalogue.ios_task import IPadTask, IPhoneTask
from task_catalogue.phone_task import PhoneTask
