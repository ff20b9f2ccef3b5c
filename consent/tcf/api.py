"""Builds what `window.__tcfapi` tells a page's scripts. The server decodes, so there is only one codec."""

from dataclasses import replace
from typing import Any

from consent.cookies import TCF_COOKIE
from consent.tcf.choices import EVERYTHING, Choices, in_cookies
from consent.tcf.codec import Ids, encode
from consent.tcf.purposes import PURPOSES, SPECIAL_FEATURES
from consent.tcf.vendors import VENDOR_IDS
from episodes.sdk import SiteRequest


def api_state(request: SiteRequest) -> dict[str, Any]:
    saved, now = in_cookies(request.COOKIES), request.episode.now
    # Until there is a decision, nothing has consent and nothing has been objected to.
    data = saved or replace(Choices().as_data(now), purpose_interests=EVERYTHING.as_data(now).purpose_interests)
    signals: dict[str, Any] = {"consents": {}, "legitimateInterests": {}}
    return {
        "isSaved": saved is not None,
        "gvlVersion": data.vendor_list_version,
        "tcData": {
            "tcString": request.COOKIES[TCF_COOKIE] if saved else encode(data),
            "tcfPolicyVersion": data.policy_version,
            "cmpId": data.cmp_id,
            "cmpVersion": data.cmp_version,
            "cmpStatus": "loaded",
            "gdprApplies": True,
            "isServiceSpecific": data.is_service_specific,
            "useNonStandardTexts": data.has_non_standard_texts,
            "publisherCC": data.publisher_country,
            "purposeOneTreatment": data.hides_purpose_one,
            "purpose": {
                "consents": _by_id(data.purpose_consents, Ids(PURPOSES)),
                "legitimateInterests": _by_id(data.purpose_interests, Ids(PURPOSES)),
            },
            "vendor": {
                "consents": _by_id(data.vendor_consents, VENDOR_IDS),
                "legitimateInterests": _by_id(data.vendor_interests, VENDOR_IDS),
                "disclosedVendors": _by_id(data.disclosed_vendors or Ids(), VENDOR_IDS),
            },
            "specialFeatureOptins": _by_id(data.special_features, Ids(SPECIAL_FEATURES)),
            "publisher": {**signals, "customPurpose": signals, "restrictions": {}},
        },
    }


def _by_id(chosen: Ids, known: Ids) -> dict[int, bool]:
    return {each: each in chosen for each in sorted(known)}
