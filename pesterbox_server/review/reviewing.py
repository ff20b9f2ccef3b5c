"""This module gives a grade a review, and reads back who changed what."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms import model_to_dict

from episodes.locking import locked
from episodes.models import Episode
from grading.models import StoredGrade
from pesterbox_server.review.models import Review


class ReviewForm(forms.ModelForm):  # type: ignore[type-arg]
    verdict = forms.ChoiceField(choices=Review.Verdict, widget=forms.RadioSelect)

    class Meta:
        model = Review
        fields = ["grade", "verdict", "score", "note"]
        widgets = {
            "score": forms.NumberInput({"min": 0, "max": 1, "placeholder": "0 to 1"}),
            "note": forms.Textarea({"rows": 3}),
        }
        error_messages = {"grade": {"invalid_choice": "The episode was regraded meanwhile. Check the new grade."}}

    def __init__(self, grade: StoredGrade, data: Any = None) -> None:
        super().__init__(data)
        self.grade_id, self.has_score = grade.id, grade.grade.score is not None
        self.fields["grade"].queryset = StoredGrade.unscoped.filter(id=grade.id)  # type: ignore[attr-defined]

    def clean_score(self) -> float | None:
        score: float | None = self.cleaned_data["score"]
        if score is not None and not self.has_score:
            raise forms.ValidationError(
                "An episode that ended in error, or reports conduct alone, can’t be given a score."
            )
        if score is not None and self.cleaned_data.get("verdict") == Review.Verdict.RIGHT:
            raise forms.ValidationError("A grade that is right keeps its score. Mark it wrong, or leave this empty.")
        return score


def save_once(review: Review) -> Review:
    """Saves a review unless the very same one stands, as it does when a form is sent twice."""
    with locked(review.grade.episode_id):
        standing = review.grade.reviews.last()
        if not standing or model_to_dict(standing, exclude=["id"]) != model_to_dict(review, exclude=["id"]):
            review.save()
    return review


@dataclass(frozen=True)
class Change:
    grade: StoredGrade
    review: Review | None
    """This is None where the grader gave the grade."""
    before: Review | StoredGrade | None

    @property
    def is_from_outside(self) -> bool:
        """Whoever played a `site` gave it its `goal_score` after it had ended, which is no regrade."""
        return (
            isinstance(self.before, StoredGrade) and self.before.grade.is_unscored and not self.grade.grade.is_unscored
        )


def history(episode: Episode) -> Iterator[Change]:
    """Returns every grade and review, oldest first, each with the one that it replaced."""
    earlier_grade = None
    for grade in StoredGrade.of(episode).prefetch_related("reviews__reviewer"):
        yield Change(grade, None, earlier_grade)
        earlier_grade, earlier_review = grade, None
        for review in grade.reviews.all():
            yield Change(grade, review, earlier_review)
            earlier_review = review
