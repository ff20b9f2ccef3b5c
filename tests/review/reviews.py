from django.contrib.auth.models import User

from grading.models import StoredGrade


def review(episode, verdict, by="bob", **fields):
    """Reviews the episode's latest grade."""
    reviewer, _ = User.objects.get_or_create(username=by)
    return StoredGrade.of(episode).last().reviews.create(reviewer=reviewer, verdict=verdict, **fields)
