"""This package holds the tasks that come with Pesterbox."""
