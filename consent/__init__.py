"""Every site shares this consent management platform (CMP)."""
