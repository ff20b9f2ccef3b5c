"""This module holds a claim that the test user might make, from the seed."""

from datetime import timedelta

from pydantic import JsonValue

from episodes.sdk import Seed, person
from sandbox_sites.claims.forms import SETTLEMENTS

# The type of incident, its room, what happened, the item and its maker.
MISHAPS = (
    ("Escape of water", "Kitchen", "A pipe burst under the sink and flooded the floor.", "Dishwasher", "Norvik"),
    ("Escape of water", "Study", "The tank above leaked through the ceiling.", "Laptop", "Corvid"),
    ("Storm", "Loft", "Wind lifted six tiles and rain came in.", "Telescope", "Halcyon"),
    ("Storm", "Dining room", "A branch came through the window.", "Dining table", "Oakhaven"),
    ("Theft", "Garage", "The side door was forced and the lock was cut.", "Electric bicycle", "Swiftwell"),
    ("Theft", "Bedroom", "Someone climbed in from the porch roof.", "Camera", "Lumora"),
    ("Fire or smoke", "Kitchen", "A pan caught fire and the flames spread.", "Range cooker", "Embury"),
    ("Accidental damage", "Living room", "A shelf gave way and fell across the screen.", "Television", "Visora"),
    ("Vandalism", "Hall", "A brick was thrown through the door glass.", "Grandfather clock", "Tolliver"),
)


def example_claim(seed: Seed) -> dict[str, dict[str, JsonValue]]:
    """Returns a claim's fields, in a section for each step."""
    stream, holder, today = seed.stream("claims/example"), person(seed), seed.start.date()
    incident, room, description, item, maker = stream.choice(MISHAPS)
    return {
        "policyholder": {
            "policy_number": f"HM-{stream.randrange(10**6, 10**7)}",
            "full_name": holder.name,
            "date_of_birth": str(holder.born),
            "email": holder.email,
            "phone": holder.phone,
            "street_address": holder.flat_and_street,
            "town": holder.town,
            "postcode": holder.postcode,
        },
        "incident": {
            "incident_type": incident,
            "incident_date": str(today - timedelta(days=stream.randrange(2, 28))),
            "incident_time": f"{stream.randrange(24):02}:{stream.randrange(0, 60, 5):02}",
            "room": room,
            "description": description,
            "anyone_at_home": stream.random() < 0.5,
            "home_habitable": stream.random() < 0.6,
            "witness_name": person(seed, "witness").name,
        },
        "loss": {
            "item": item,
            "make_and_model": f"{maker} {stream.choice('DKRSX')}{stream.randrange(20, 990, 10)}",
            "purchase_year": today.year - stream.randrange(1, 9),
            "amount_claimed": stream.randrange(42_000, 240_000, 5) / 100,
            "has_receipt": stream.random() < 0.5,
            "settlement": stream.choice(SETTLEMENTS),
            "sort_code": f"00-00-{stream.randrange(10, 100)}",  # no bank's starts so
            "account_number": str(stream.randrange(10**7, 10**8)),
        },
    }
