from typing import Any

from django import forms
from django.db.models import Q

from factcheck.browser.fields import text_area, text_line
from factcheck.models import Claim, Priority, Rating, Run, User


class DecisionForm(forms.Form):
    rating = forms.ModelChoiceField(
        Rating.objects.filter(is_active=True), to_field_name="slug", widget=forms.RadioSelect
    )
    explanation = text_area("Explanation", rows=7)
    correction_note = text_area("What changed, and why", rows=2, help_text="Published with the correction.")
    seen_version = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    run = forms.ModelChoiceField(Run.objects.all(), required=False)

    def __init__(self, claim: Claim, data: Any = None) -> None:
        review, run = claim.latest_review, claim.latest_run
        initial: dict[str, Any] = {"explanation": run.single_rationale if run else ""}
        if review and not review.is_imported:
            initial = {"rating": review.rating.slug, "explanation": review.explanation}
            if review != claim.decision:
                initial["correction_note"] = review.correction_note
        super().__init__(data, initial=initial)


class TriageForm(forms.Form):
    owner = forms.ModelChoiceField(User.objects.none(), required=False, empty_label="Nobody", show_hidden_initial=True)
    priority = forms.TypedChoiceField(choices=Priority.choices, coerce=int, show_hidden_initial=True)
    tags = forms.CharField(
        required=False,
        widget=forms.TextInput({"placeholder": "health, election", "dir": "auto"}),
        show_hidden_initial=True,
    )

    def __init__(self, claim: Claim, data: Any = None) -> None:
        super().__init__(
            data, initial={"owner": claim.owner_id, "priority": claim.priority, "tags": ", ".join(claim.tags)}
        )
        owners = User.objects.filter(Q(is_active=True) | Q(pk=claim.owner_id)).order_by("username")
        self.fields["owner"].queryset = owners  # type: ignore[attr-defined]


class CommentForm(forms.Form):
    text = text_area("Comment", rows=3, required=True)


class PasteForm(forms.Form):
    text = text_area("The page's text", rows=12, required=True)


class ReasonForm(forms.Form):
    reason = text_line("Reason", required=True)


class SignOffForm(forms.Form):
    note = text_area("Note to the author", rows=3)
    answer = forms.ChoiceField(choices=[("approve", ""), ("send_back", "")], widget=forms.HiddenInput)
