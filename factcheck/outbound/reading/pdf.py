"""The text layer of a PDF."""

import pypdfium2

from factcheck.outbound import limits
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.reading.document import Document


def read_pdf(content: bytes) -> Document:
    """No date is given: a PDF records when the file was made, not when it was published."""
    try:
        with pypdfium2.PdfDocument(content) as pdf:
            return Document(_text(pdf), _title(pdf))
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise FetchError(FailureKind.UNREADABLE, "The PDF is locked with a password.") from None
        raise FetchError(FailureKind.UNREADABLE, "The PDF is damaged and cannot be opened.") from None


def _title(pdf: pypdfium2.PdfDocument) -> str:
    try:
        return pdf.get_metadata_value("Title")
    except UnicodeDecodeError:
        return ""  # a garbled title must not cost the text


def _text(pdf: pypdfium2.PdfDocument) -> str:
    if len(pdf) > limits.MAX_PDF_PAGES:
        raise FetchError(
            FailureKind.TOO_LARGE, f"The PDF has {len(pdf):,} pages; at most {limits.MAX_PDF_PAGES:,} can be read."
        )
    text = ""
    for page in pdf:
        text += page.get_textpage().get_text_range() + "\n\n"
        page.close()
        # Cleaning shortens the text, and what is left must still show that it was cut.
        if len(text) > 2 * limits.MAX_TEXT_CHARACTERS:
            break
    return text
