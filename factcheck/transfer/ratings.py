"""Other desks' words for the steps of the default scale. A word that is not listed is never guessed at."""

import re
from collections.abc import Mapping

from factcheck.transfer.records import fold

# "Half true", "mixed" and "partly false" are left out on purpose: desks disagree on where they belong.
WORDS = {
    "true": """
        true, correct, accurate, supported, verdadero, cierto, verdadeiro, verdade, vrai, wahr, richtig, vero, waar,
        prawda, doğru, benar, правда, صحيح, درست, सच, सही, সত্য, 正确, 正確, 属实, 屬實, 真实, 사실, จริง""",
    "mostly_true": """
        mostly true, mostly correct, mostly accurate, largely true, mayormente verdadero, mayormente cierto,
        plutôt vrai, größtenteils richtig, überwiegend richtig, grotendeels waar, 대체로 사실""",
    "misleading": """
        misleading, missing context, out of context, engañoso, fuera de contexto, falta contexto, enganoso,
        fora de contexto, trompeur, contexte manquant, irreführend, fehlender kontext, fuorviante, misleidend,
        yanıltıcı, menyesatkan, вводит в заблуждение, مضلل, گمراه کننده, भ्रामक, বিভ্রান্তিকর, 误导, 誤導, ミスリード""",
    "mostly_false": """
        mostly false, mostly incorrect, mostly inaccurate, largely false, mayormente falso, plutôt faux,
        größtenteils falsch, überwiegend falsch, grotendeels onwaar, 대체로 사실 아님""",
    "false": """
        false, incorrect, untrue, not true, wrong, fake, hoax, fabricated, refuted, pants on fire, falso, falsa, bulo,
        faux, falsch, frei erfunden, onwaar, fałsz, yanlış, salah, hoaks, ложь, неправда, фейк, خطأ, زائف, نادرست,
        غلط, جھوٹ, झूठ, गलत, फ़र्ज़ी, মিথ্যা, 错误, 錯誤, 不实, 不實, 誤り, 거짓, 사실 아님, เท็จ""",
    "unproven": """
        unproven, unverified, unsubstantiated, no evidence, not enough evidence, not enough info,
        insufficient evidence, sin pruebas, sin evidencia, sem provas, non prouvé, unbelegt, onbewezen, 根拠不明""",
    "satire": "satire, labeled satire, labelled satire, parody, sátira, satyra, сатира, ساخر, व्यंग्य, 讽刺, 諷刺",
    "not_checkable": "not checkable, uncheckable, unverifiable, inverificable, invérifiable, nicht überprüfbar",
}


def rating_key(wording: str) -> str:
    """Equal for "Mostly True", "mostly-true" and "MOSTLY_TRUE."."""
    return " ".join(re.sub(r"[-_]", " ", fold(wording).replace("ı", "i")).strip(" .!。\"'“”«»\r\n").split())


_SLUG_OF = {rating_key(word): slug for slug, words in WORDS.items() for word in words.split(",")}


class Scale:
    """Finds the slug for a file's rating: by the user's own choices, then the desk's scale, then the table above."""

    def __init__(self, label_of: Mapping[str, str], chosen: Mapping[str, str]) -> None:
        self._exact = {slug: slug for slug in label_of} | dict(chosen)
        self._by_key = {
            **{key: slug for key, slug in _SLUG_OF.items() if slug in label_of},
            **{rating_key(slug): slug for slug in label_of},
            **{rating_key(label): slug for slug, label in label_of.items()},
            **{rating_key(wording): slug for wording, slug in chosen.items()},
        }

    def slug_of(self, wording: str) -> str | None:
        # Some publishers go on after the rating: "FALSE: the picture is from 2015".
        headword = re.split("[:：]", wording)[0]
        return (
            self._exact.get(wording) or self._by_key.get(rating_key(wording)) or self._by_key.get(rating_key(headword))
        )
