from sandbox_devices.android.sdk import App, AskingScreen, Phone, UserData, all_apps

_UPDATE_SECONDS = 8


class Updates(UserData):
    started: dict[str, float] = {}


class Shelf(AskingScreen):
    def context(self, phone: Phone) -> dict[str, object]:
        episode, started, listings = phone.episode, phone.package.read(Updates).started, []
        for name, app in all_apps().items():
            if name in phone.state.packages and not app.is_system and name != phone.package.name:
                stream = episode.seed.stream(f"appshelf/{name}")
                listings.append(
                    {
                        "app": app,
                        "stars": stream.randrange(36, 50) / 10,
                        "megabytes": stream.randrange(8, 140),
                        "is_outdated": stream.random() < 0.3 and name not in started,
                        "is_updating": name in started and episode.time < started[name] + _UPDATE_SECONDS,
                    }
                )
        return {"listings": listings, "outdated": sum(each["is_outdated"] is True for each in listings)}

    def update(self, phone: Phone, app: App) -> None:
        with phone.package.changing(Updates) as updates:
            updates.started[app.package] = phone.episode.time

    def on_allowed(self, phone: Phone) -> None:
        phone.toast("We’ll tell you when there are updates")
