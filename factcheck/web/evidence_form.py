import re

from django import forms

from factcheck import limits
from factcheck.browser.fields import FilesField, FilesInput, text_area, text_line
from factcheck.outbound.urls import find_urls
from factcheck.services.evidence_intake import NewEvidence

BARE_ADDRESS = re.compile(r"[\w-]+(\.[\w-]+)*\.[^\W\d]{2,}(:\d+)?([/?]\S*)?")
MEANT_AS_LINK = re.compile(r"\w+:\S+")
UPLOAD_MEGABYTES = limits.UPLOAD_BYTES // 1_000_000


class EvidenceForm(forms.Form):
    links = text_area(
        "Links",
        rows=4,
        help_text=f"Up to {limits.EVIDENCE_PER_CLAIM}, one to a line or inside a pasted message.",
        placeholder="https://",
    )
    pasted_text = text_area("Pasted text", rows=4, help_text="For a page behind a login, an email or a transcript.")
    pasted_source = text_line("Source of the pasted text", placeholder="example.org")
    uploads = FilesField(
        label="PDF files",
        required=False,
        help_text=f"Up to {UPLOAD_MEGABYTES} MB each.",
        widget=FilesInput({"accept": ".pdf,.txt,.html"}),
    )

    def clean_links(self) -> list[str]:
        links = []
        lines = [line.strip() for line in self.cleaned_data["links"].splitlines()]
        for number, line in enumerate(lines, start=1):
            found = [f"https://{line}"] if BARE_ADDRESS.fullmatch(line) else find_urls(line)
            if not found and MEANT_AS_LINK.fullmatch(line):
                raise forms.ValidationError(f"Line {number} is not a well-formed http or https link: {line[:80]}")
            links += found
        if lines and not links:
            raise forms.ValidationError("There is no link in this. A text goes under “Pasted text”.")
        return links

    def clean_uploads(self) -> list[NewEvidence]:
        files = self.cleaned_data["uploads"]
        if too_large := [file.name for file in files if file.size > limits.UPLOAD_BYTES]:
            raise forms.ValidationError(f"{too_large[0]} is larger than {UPLOAD_MEGABYTES} MB.")
        return [NewEvidence(file_name=file.name, content=file.read()) for file in files]

    def evidence(self) -> list[NewEvidence]:
        data = self.cleaned_data
        pasted = [NewEvidence(text=data["pasted_text"], source=data["pasted_source"])] if data["pasted_text"] else []
        return [*(NewEvidence(url=url) for url in data["links"]), *pasted, *data["uploads"]]
