"""Follows the formats of IAB Europe's Transparency and Consent Framework (TCF). The CMP is not registered."""
