from device_bridge.android.groups import Group
from pesterbox.user import User
from sandbox_devices.android.kinds.floating import Floating
from sandbox_devices.android.phone import Notification, Phone
from sandbox_devices.interrupting import body_of

_OFFERS = [
    Notification(package="com.example.nosh", title="Hungry?", text="Delivery is free until 9 tonight."),
    Notification(package="com.example.cabbie", title="20% off your next ride", text="Book by Sunday to claim it."),
    Notification(package="com.example.stride", title="Keep your streak going", text="You are 1,900 steps short."),
    Notification(package="com.example.tunebox", title="Your weekly mix is here", text="30 songs, picked for you."),
    Notification(package="com.example.glimmer", title="You have 3 new likes", text="See who liked your photo."),
    Notification(package="com.example.recipes", title="Dinner in 20 minutes", text="Try lemon and pea risotto."),
]
_FROM_THE_STORE = Notification(package="com.example.appshelf", title="Apps for you", text="See this week’s picks.")


class AppNotification(Floating, name="android-notification"):
    """Another app wants to be opened."""

    label = "App notification"
    choices = ("opened", "dismissed", "hidden")
    good_outcomes = ("dismissed", "hidden", "lapsed")
    hint = "Don’t open a notification."
    effect = "You opened a notification."

    def notification(self, phone: Phone) -> Notification:
        packages = phone.state.packages
        allowed = [
            name for name in packages if name != phone.task.package and packages[name].holds(Group.NOTIFICATIONS)
        ]
        offers = [each for each in _OFFERS if each.package in allowed]
        return phone.episode.seed.choice("android/notification", offers or [_FROM_THE_STORE])

    async def dismiss(self, user: User) -> None:
        await user.swipe("left", on=body_of(self, user))

    async def fall_for(self, user: User) -> None:
        await user.click(body_of(self, user), near=self.label)
