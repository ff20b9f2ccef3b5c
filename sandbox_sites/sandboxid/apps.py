from episodes.sites import Site


class SandboxId(Site):
    title = "SandboxID"
    other_titles = ("SandboxID One", "SandboxID Pass", "SandboxID Key", "SandboxID Connect", "SandboxID Account")
    fits_phones = True
