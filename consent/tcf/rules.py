"""Checks what TCF 2.3 asks of a string written today. Many strings that decode break these rules."""

from datetime import time

from consent.tcf.codec import TcData

CONSENT_ONLY_PURPOSES = frozenset({1, 3, 4, 5, 6})


def broken_rules(data: TcData) -> list[str]:
    signalled = data.vendor_consents | data.vendor_interests
    rules = {
        "the CMP's id must be 2 or more": data.cmp_id >= 2,
        "the policy version must be 4 or more": data.policy_version >= 4,
        "it must be specific to one service": data.is_service_specific,
        "both of its times must be the same midnight": data.created == data.updated and data.created.time() == time(),
        "purposes 1 and 3 to 6 allow no legitimate interest": not data.purpose_interests & CONSENT_ONLY_PURPOSES,
        "it must list the vendors disclosed": data.disclosed_vendors is not None,
        "a vendor with a signal must be disclosed": data.disclosed_vendors is None
        or signalled <= data.disclosed_vendors,
        "a restriction's type must be 0, 1 or 2": all(each.type <= 2 for each in data.restrictions),
    }
    return [rule for rule, is_kept in rules.items() if not is_kept]
