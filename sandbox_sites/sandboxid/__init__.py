"""This site is SandboxID, an identity provider, which other sites sign in with."""
