from collections.abc import Iterable
from typing import Any

from device_bridge.android.state import Contact
from pesterbox.authoring import AppGoal, Check, Edit
from sandbox_devices.android.apps.contacts.address_book import ContactDeleted, ContactSaved, summary
from sandbox_devices.differences import differs_by


def contacts_differ_by(goal: AppGoal[Any], *, removed: Iterable[Contact], added: Iterable[Contact]) -> Check:
    old, new, gone, come = (map(summary, each) for each in (goal.before.contacts, goal.after.contacts, removed, added))
    saves = [
        Edit(each, removed=[summary(each.previous)] if each.previous else [], added=[summary(each.contact)])
        for each in goal.events(ContactSaved)
    ]
    deletions = [Edit(each, removed=[summary(each.contact)]) for each in goal.events(ContactDeleted)]
    return differs_by(old, new, removed=gone, added=come, edits=saves + deletions)
