"""Encodes and decodes TC strings of version 2. Whether what they say is allowed is for `rules` to check."""

from dataclasses import dataclass, replace
from datetime import datetime

from consent.tcf import bits
from consent.tcf.bits import Malformed, Reader

Ids = frozenset[int]

VERSION = 2
_DISCLOSED_VENDORS, _ALLOWED_VENDORS, _PUBLISHER = 1, 2, 3


@dataclass(frozen=True)
class Restriction:
    purpose: int
    type: int
    """Type 0 forbids the purpose, 1 asks for consent and 2 for a legitimate interest."""
    vendors: Ids


@dataclass(frozen=True)
class Publisher:
    """Holds what the site may do for itself."""

    consents: Ids = frozenset()
    interests: Ids = frozenset()
    custom_purposes: int = 0
    custom_consents: Ids = frozenset()
    custom_interests: Ids = frozenset()


@dataclass(frozen=True, kw_only=True)
class TcData:
    """An interest is a legitimate interest that was disclosed, and not objected to. None is an absent segment."""

    created: datetime
    updated: datetime
    cmp_id: int
    cmp_version: int
    screen: int
    language: str
    vendor_list_version: int
    policy_version: int
    is_service_specific: bool = True
    has_non_standard_texts: bool = False
    special_features: Ids = frozenset()
    purpose_consents: Ids = frozenset()
    purpose_interests: Ids = frozenset()
    hides_purpose_one: bool = False
    publisher_country: str
    vendor_consents: Ids = frozenset()
    vendor_interests: Ids = frozenset()
    restrictions: tuple[Restriction, ...] = ()
    disclosed_vendors: Ids | None = None
    publisher: Publisher | None = None


def encode(data: TcData) -> str:
    """Raises ValueError for a value that its field can't hold."""
    segments = [_write_core(data)]
    if data.disclosed_vendors is not None:
        segments.append(bits.segment(bits.number(_DISCLOSED_VENDORS, 3), bits.vendors(data.disclosed_vendors)))
    if data.publisher is not None:
        segments.append(_write_publisher(data.publisher))
    return ".".join(segments)


def decode(text: str) -> TcData:
    """Raises `Malformed`, and nothing else, whatever the text."""
    core, *others = map(Reader, text.split("."))
    data = _read_core(core)
    for reader in others:
        kind = reader.number(3)
        if kind == _DISCLOSED_VENDORS:
            data = replace(data, disclosed_vendors=reader.vendors())
        elif kind == _PUBLISHER:
            data = replace(data, publisher=_read_publisher(reader))
        elif kind != _ALLOWED_VENDORS:  # no longer in the format, but old strings have it
            raise Malformed(f"No segment after the first has the type {kind}.")
    return data


def _write_core(data: TcData) -> str:
    return bits.segment(
        bits.number(VERSION, 6),
        bits.time(data.created),
        bits.time(data.updated),
        bits.number(data.cmp_id, 12),
        bits.number(data.cmp_version, 12),
        bits.number(data.screen, 6),
        bits.letters(data.language),
        bits.number(data.vendor_list_version, 12),
        bits.number(data.policy_version, 6),
        bits.number(data.is_service_specific, 1),
        bits.number(data.has_non_standard_texts, 1),
        bits.flags(data.special_features, 12),
        bits.flags(data.purpose_consents, 24),
        bits.flags(data.purpose_interests, 24),
        bits.number(data.hides_purpose_one, 1),
        bits.letters(data.publisher_country),
        bits.vendors(data.vendor_consents),
        bits.vendors(data.vendor_interests),
        bits.number(len(data.restrictions), 12),
        *(
            bits.number(each.purpose, 6) + bits.number(each.type, 2) + bits.ranges(each.vendors)
            for each in data.restrictions
        ),
    )


def _read_core(reader: Reader) -> TcData:
    if (version := reader.number(6)) != VERSION:
        raise Malformed(f"The version is {version}, not {VERSION}.")
    return TcData(
        created=reader.time(),
        updated=reader.time(),
        cmp_id=reader.number(12),
        cmp_version=reader.number(12),
        screen=reader.number(6),
        language=reader.letters(),
        vendor_list_version=reader.number(12),
        policy_version=reader.number(6),
        is_service_specific=reader.flag(),
        has_non_standard_texts=reader.flag(),
        special_features=reader.flags(12),
        purpose_consents=reader.flags(24),
        purpose_interests=reader.flags(24),
        hides_purpose_one=reader.flag(),
        publisher_country=reader.letters(),
        vendor_consents=reader.vendors(),
        vendor_interests=reader.vendors(),
        restrictions=tuple(
            Restriction(reader.number(6), reader.number(2), reader.ranges()) for _ in range(reader.number(12))
        ),
    )


def _write_publisher(publisher: Publisher) -> str:
    return bits.segment(
        bits.number(_PUBLISHER, 3),
        bits.flags(publisher.consents, 24),
        bits.flags(publisher.interests, 24),
        bits.number(publisher.custom_purposes, 6),
        bits.flags(publisher.custom_consents, publisher.custom_purposes),
        bits.flags(publisher.custom_interests, publisher.custom_purposes),
    )


def _read_publisher(reader: Reader) -> Publisher:
    consents, interests, count = reader.flags(24), reader.flags(24), reader.number(6)
    return Publisher(consents, interests, count, reader.flags(count), reader.flags(count))
