"""Words that turn a claim into its opposite."""

import regex

WORDS = {
    "English": r"not|no(?!\.? ?\d)|never|none|nobody|nothing|nowhere|neither|without|cannot|\w+n't"
    r"|(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should)nt"
    r"|(?:fail|refus|declin)(?:e?s|ed|ing|e)?(?= to )|den(?:y|ies|ied)|untrue|false(?= that )",
    "Spanish, Portuguese, Italian": "nunca|jamás|nadie|ningún|ninguna|tampoco|não|nenhuma?|ninguém|non|nessun[oa]?",
    # "Ne" is left out: it goes with one of these, and is often dropped.
    "French": "pas|jamais|aucune?|rien",
    "German, Dutch, Nordic": "nicht|kein(?:e[mnrs]?)?|nie|niemals|niet|geen|nooit|inte|ikke",
    "Russian, Ukrainian": "не|нет|немає",
    "Arabic": "[وف]?(?:لا|لم|لن|ليست?|ليسوا|غير|عدم)",
    "Persian, Urdu": r"نیست|نبود|نشد|نکرد\w*|ندارد|نمی\w*|نہیں",
    "Hindi, Bengali": "नहीं|नही|न|না|নয়|নেই|\\w+েনি|\\w+য়নি",
    "Turkish": r"değil\w*|yok|\w{2,}m(?:adı|edi|[ıiuü]yor|ayacak|eyecek)\w*",
    "Indonesian, Vietnamese, Tagalog": "tidak|bukan|belum|không|chưa|walang",
    "Greek, Hebrew": "δεν|μην|ו?לא|אין",
    "Korean": r"안|못\w*|\w*(?:않|없|아니|아닙)\w*",
}
UNSPACED = {
    "Chinese": "不(?![过過仅僅但断斷少])|没|沒|未(?![来來])|无|無|并非|並非",
    "Japanese": "ない|なかっ|ません",
    "Thai": "ไม่",
}
NEGATION = regex.compile(rf"\b(?:{'|'.join(WORDS.values())})\b|{'|'.join(UNSPACED.values())}")
PREFIXED = regex.compile(r"\b(?:un|il|im|in|ir|dis|non)-?(\p{L}{4,})")


def negations(text: str, other: str) -> list[str]:
    """The negating words of `text`, among them an "unsafe" where the other text says "safe"."""
    ours, theirs = (set(regex.findall(r"\w+", each.lower())) for each in (text, other))
    plain = text.lower()
    opposites = [word[0] for word in PREFIXED.finditer(plain) if word[1] in theirs - ours and word[0] not in theirs]
    return NEGATION.findall(plain) + opposites
