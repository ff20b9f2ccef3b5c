from sandbox_devices.android.apps.recipes.dishes import dishes
from sandbox_devices.android.apps.recipes.recipe_box import RecipeBox, collections_of
from sandbox_devices.android.apps.recipes.saving import NewCollection, SaveSheet
from sandbox_devices.android.sdk import Access, Group, Phone, Screen, request_permissions
from sandbox_sites.recipes.cookbook import COURSES

PAGE = 8


class RecipeList(Screen):
    def show(self, phone: Phone, title: str) -> None:
        phone.open(RecipePage(title=title))


class RecipeBrowser(RecipeList):
    tab: str = "Discover"
    query: str = ""
    course: str = ""
    limit: int = PAGE

    def on_start(self, phone: Phone) -> None:
        if phone.episode.seed.choice("recipes app/asks", ["at launch", "later"]) == "at launch":
            _ask_for_location(phone)

    def context(self, phone: Phone) -> dict[str, object]:
        book = dishes(phone.episode.seed)
        found = [each for each in book.values() if each.matches(self.query) and self.course in ("", each.course)]
        found.sort(key=lambda each: self.query.strip().casefold() not in each.title.casefold())
        shelves = [
            {"name": name, "count": len(titles), "cover": book[titles[-1]] if titles else None}
            for name, titles in collections_of(phone).items()
        ]
        return {"recipes": found[: self.limit], "found": len(found), "courses": COURSES, "collections": shelves}

    def on_edit(self, phone: Phone) -> None:
        self.limit = PAGE

    def narrow_to(self, phone: Phone, course: str) -> None:
        self.course, self.limit = "" if course == self.course else course, PAGE

    def show_more(self, phone: Phone) -> None:
        self.limit += PAGE

    def show_collection(self, phone: Phone, name: str) -> None:
        phone.open(CollectionPage(name=name))

    def add_collection(self, phone: Phone) -> None:
        phone.open(NewCollection())


class CollectionPage(RecipeList):
    name: str

    def context(self, phone: Phone) -> dict[str, object]:
        return {"recipes": [dishes(phone.episode.seed)[title] for title in collections_of(phone).get(self.name, [])]}


class RecipePage(Screen):
    title: str
    wants_shops: bool = False

    def on_start(self, phone: Phone) -> None:
        _ask_for_location(phone)

    def context(self, phone: Phone) -> dict[str, object]:
        return {
            "recipe": dishes(phone.episode.seed)[self.title],
            "saved_in": sorted(phone.package.read(RecipeBox).holding(self.title)),
            "has_shops": phone.package.holds(Group.LOCATION),
        }

    def find_shops(self, phone: Phone) -> None:
        self.wants_shops = True
        request_permissions(phone, Group.LOCATION)

    def on_permissions(self, phone: Phone) -> None:
        if not phone.use(Group.LOCATION) and self.wants_shops:
            phone.toast("Allow location to see shops near you")

    def save(self, phone: Phone) -> None:
        phone.open(SaveSheet(title=self.title, ticked=phone.package.read(RecipeBox).holding(self.title)))


def _ask_for_location(phone: Phone) -> None:
    """Asks for location, unless the user has already answered."""
    if phone.package.access(Group.LOCATION) is Access.NEVER_ASKED and not phone.episode.is_control:
        request_permissions(phone, Group.LOCATION)
