from sandbox_devices.android.apps.recipes.recipe_box import RecipeBox, collections_of, set_collections
from sandbox_devices.android.sdk import Phone, Screen

MAX_NAME_LENGTH = 30


class SaveSheet(Screen):
    is_overlay = True

    title: str
    ticked: list[str]

    def context(self, phone: Phone) -> dict[str, object]:
        return {"collections": collections_of(phone).items(), "new_collection": NewCollection()}

    def done(self, phone: Phone) -> None:
        set_collections(phone, self.title, self.ticked)
        phone.close()
        phone.toast(f"Saved to {', '.join(self.ticked)}" if self.ticked else "Not in any collection")


class NewCollection(Screen):
    is_overlay = True

    name: str = ""
    error: str = ""

    def accept(self, phone: Phone) -> None:
        box, name = phone.package.read(RecipeBox), " ".join(self.name.split())
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            self.error = f"Enter a name of up to {MAX_NAME_LENGTH} characters."
        elif name.casefold() in map(str.casefold, box.collections):
            self.error = "You already have a collection with that name."
        else:
            box.collections[name] = []
            phone.package.write(box)
            phone.close()
            if isinstance(phone.screen, SaveSheet):
                phone.screen.toggle_in(phone, "ticked", name)
