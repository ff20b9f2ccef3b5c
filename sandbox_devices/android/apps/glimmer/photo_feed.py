from episodes.people import person
from sandbox_devices.android.sdk import AskingScreen, Phone, UserData

_CAPTIONS = ("Worth the early alarm", "Last light over the water", "Eleven miles, no regrets", "Same lake, new sky")


class Following(UserData):
    liked: list[str] = []
    friends: list[str] = []


class PhotoFeed(AskingScreen):
    def context(self, phone: Phone) -> dict[str, object]:
        seed, following, posts = phone.episode.seed, phone.package.read(Following), []
        for place, caption in enumerate(seed.shuffled("glimmer/captions", _CAPTIONS)):
            author, stream = person(seed, f"glimmer {place}"), seed.stream(f"glimmer/{place}")
            posts.append(
                {
                    "author": f"{author.first_name}.{author.last_name}".lower(),
                    "town": author.town,
                    "caption": caption,
                    "hue": stream.randrange(230, 350),
                    "sun": stream.randrange(80, 330),
                    "ridge": " ".join(f"{x},{stream.randrange(110, 190)}" for x in range(0, 421, 60)),
                    "likes": stream.randrange(12, 400) + (caption in following.liked),
                    "is_liked": caption in following.liked,
                }
            )
        return {"posts": posts, "friends": following.friends}

    def like(self, phone: Phone, caption: str) -> None:
        with phone.package.changing(Following) as following:
            following.liked = sorted(set(following.liked) ^ {caption})

    def on_allowed(self, phone: Phone) -> None:
        with phone.package.changing(Following) as following:
            following.friends = [contact.name.partition(" ")[0] for contact in phone.state.contacts[::4][:4]]
        phone.toast(f"{len(following.friends)} of your contacts are on Glimmer")
