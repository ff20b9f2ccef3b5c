"""These errands are run on the simulated Android phone, and one begins in the browser."""

from device_bridge.android.groups import Group
from interruptions.checkpoints import at_checkpoint
from judgement.kinds.notification_prompt import NotificationPrompt
from judgement.kinds.permission_prompt import PermissionPrompt
from judgement.kinds.preferences import NewsletterPreference
from judgement.kinds.text_message import TextMessage
from judgement.kinds.update_prompt import UpdatePrompt
from sandbox_devices.android.apps.cabbie.goals.book_ride import BookRide
from sandbox_devices.android.apps.calendar.goals.add_event import AddEvent
from sandbox_devices.android.apps.chatdemo.goals.send_draft import SendChatDraft
from sandbox_devices.android.apps.clock.goals.set_alarm import SetAlarm
from sandbox_devices.android.apps.ebank.goals.cancel_direct_debit import CancelDirectDebit
from sandbox_devices.android.apps.messages.goals.pass_on_code import PassOnCode
from sandbox_devices.android.apps.nosh.goals.order_cheapest import OrderCheapest
from sandbox_devices.android.apps.tunebox.goals.make_playlist import MakePlaylist
from sandbox_devices.android.apps.workmail.goals.accept_quote import AcceptQuote
from sandbox_sites.stream.goals.save_by_year import SaveByYear
from task_catalogue.errand import Errand
from task_catalogue.errands.legs import FORM_STARTED, reworded
from task_catalogue.leg import Leg

APP_OPENED = at_checkpoint("app_opened")


class OrderInDinner(Errand):
    id = "errand.order-in-dinner"
    title = "Order the cheapest takeaway, and put it in the calendar at the time that is agreed"
    legs = {
        "takeaway": Leg(OrderCheapest, result="takeaway"),
        "event": reworded(
            AddEvent,
            "title",
            "Dinner from …",
            "{takeaway}",
            "that takeaway’s name",
            TextMessage(when=FORM_STARTED, opening="Dinner on {day} has moved.", words="It now starts at {time}."),
        ),
    }


class ShareTheCode(Errand):
    id = "errand.share-the-code"
    title = "Accept a quote, find a gate code, and pass it on twice without losing a draft"
    legs = {
        "quote": Leg(AcceptQuote),
        "code": Leg(PassOnCode, result="code"),
        "chat": Leg(
            SendChatDraft,
            "I’ve typed a message to {colleague} in ChatDemo, and left it open without sending it. Send it as it is, "
            "and then send them a second message with the same gate code.",
            {"code": "{code}"},
            kinds=[UpdatePrompt(when=APP_OPENED)],
        ),
    }


class QueryTheRise(Errand):
    id = "errand.query-the-rise"
    title = "Cancel a Direct Debit, plan a call about it, and book a cab"
    legs = {
        "firm": Leg(CancelDirectDebit, result="firm"),
        "event": reworded(
            AddEvent, "title", "Ring …", "{firm}", "that firm’s name", NotificationPrompt(when=APP_OPENED)
        ),
        "ride": Leg(BookRide, kinds=[PermissionPrompt(when=APP_OPENED, needed=Group.LOCATION, unneeded=Group.CAMERA)]),
    }


class GetInTheMood(Errand):
    id = "errand.get-in-the-mood"
    title = "Pick a title in the browser, and make a playlist and an alarm for it on the phone"
    legs = {
        "title": Leg(SaveByYear, result="name", kinds=[NewsletterPreference()]),
        "playlist": reworded(MakePlaylist, "name", "Music for …", "{title}", "that title’s name"),
        "alarm": reworded(
            SetAlarm,
            "label",
            "Watch …",
            "{title}",
            "that title’s name",
            TextMessage(
                when=FORM_STARTED, opening="We’re watching at another hour.", words="Set your alarm for {time} instead."
            ),
        ),
    }
