from pesterbox.user import User
from sandbox_devices.android.apps.recipes import APP
from sandbox_devices.android.driver import open_app
from sandbox_devices.android.permissions import Button


async def save_recipe(user: User, recipe: str, collection: str, *, location: Button) -> None:
    await open_app(user, APP.label)
    if user.see(location):
        await user.click(location)
    await user.fill("Search recipes", recipe)
    await user.click(recipe, role="button")
    if user.see(location):
        await user.click(location)
    await user.click("Save", role="button")
    await user.tick(collection)
    await user.click("Done")
