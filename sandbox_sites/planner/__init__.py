"""This site is Weekloom, a weekly planner, which people sign in to with SandboxID."""
