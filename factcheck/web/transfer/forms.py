from django import forms

from factcheck import limits
from factcheck.models import Rating
from factcheck.services import exports
from factcheck.transfer.dates import Order

ENCODINGS = {
    "": "Work it out",
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European (cp1252)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (cp1250)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1253": "Greek (cp1253)",
    "cp1254": "Turkish (cp1254)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp1257": "Baltic (cp1257)",
    "cp874": "Thai (cp874)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "big5hkscs": "Chinese, traditional (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (cp949)",
}
DATE_ORDERS = {
    "": "Work it out",
    Order.DAY_FIRST: "Day first: 31/03/2024",
    Order.MONTH_FIRST: "Month first: 03/31/2024",
}


class UploadForm(forms.Form):
    file = forms.FileField(
        help_text=f"CSV, TSV, XLSX, JSON Lines or ClaimReview, up to {limits.UPLOAD_BYTES // 1_000_000} MB."
    )


class OptionsForm(forms.Form):
    archive = forms.BooleanField(required=False)
    date_order = forms.ChoiceField(choices=DATE_ORDERS, required=False)
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)


def _rating_choices() -> list[tuple[str, str]]:
    return [("", "No verdict"), *Rating.objects.filter(is_active=True).values_list("slug", "label")]


class RatingForm(forms.Form):
    wording = forms.CharField(widget=forms.HiddenInput)
    slug = forms.ChoiceField(choices=_rating_choices, required=False)


RatingFormSet = forms.formset_factory(RatingForm, extra=0)


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices={name: format.label for name, format in exports.FORMATS.items()})
    claims = forms.ChoiceField(choices={"all": "All", "decided": "Only decided"}, required=False)
