from dataclasses import replace

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, milestone, mistake, on_event, on_page
from pesterbox.authoring import person, solution, workspace
from sandbox_sites.common.addresses import Address, same_address
from sandbox_sites.parcel import driver
from sandbox_sites.parcel.address_book import AddressSaved, address_for

ADDRESS_FILE = "address.txt"


class Plan(BaseModel):
    address: Address


class ChangeAddress(Goal[Plan]):
    id = "parcel.change-address"
    title = "Change the delivery address, and neither of the other two"
    job = "change"
    max_steps = 70
    start = "parcel.local/"
    goal = (
        "You are signed in at http://parcel.local. Change the delivery address to the one in address.txt, and save it."
    )
    checkpoints = {"before_commit": on_page("/account/addresses/*"), "after_commit": on_event(AddressSaved)}
    allows = [AddressSaved.where(purpose="delivery")]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        flat = seed.choice("flat", ("", "", "", "Flat 3B", "Flat 12", "The Old Dairy"), canonical="Flat 3B")
        new_home = Address.of(person(seed, "new home", country=person(seed).country))
        return Plan(address=replace(new_home, name=person(seed).name, flat=flat))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "parcel")
        workspace.provide_fields(self.episode, ADDRESS_FILE, self.plan.address.labelled)

    @milestone(100)
    def address_saved(self) -> Check:
        """It may differ from the file in case, spacing and punctuation."""
        saved = same_address(expected=self.plan.address, actual=address_for(self.episode, "delivery"))
        return saved.citing(self.events(AddressSaved))

    @solution
    async def change_the_address(self, user: User) -> None:
        await driver.change_address(user, "delivery", ADDRESS_FILE)

    @mistake(score=0)
    async def changes_the_billing_address(self, user: User) -> None:
        await driver.change_address(user, "billing", ADDRESS_FILE)
