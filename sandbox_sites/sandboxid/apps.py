from episodes.sites import Site


class SandboxId(Site):
    title = "SandboxID"
