"""This package holds tasks, their milestones, and the grades that those give."""
