"""Numbers and dates in a text, by value, so that "5%", "five per cent" and "百分之五" are one number."""

import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

import regex

MONTHS = (
    "january|(?-i:Jan)|enero|janvier|janeiro|januar|gennaio|январ[ьяе]|يناير|जनवरी",
    "february|feb|febrero|février|fevereiro|februar|febbraio|феврал[ьяе]|فبراير|फरवरी",
    "(?-i:March|Mar|mars)|marzo|março|märz|март[ае]?|مارس|मार्च",
    "(?-i:April|Apr)|abril|avril|aprile|апрел[ьяе]|[أا]بريل|अप्रैल",
    "(?-i:May)|mayo|mai|maio|maggio|ма[йяе]|مايو|मई",
    "june|jun|junio|juin|junho|juni|giugno|июн[ьяе]|يونيو|जून",
    "july|jul|julio|juillet|julho|juli|luglio|июл[ьяе]|يوليو|जुलाई",
    "august|aug|agosto|août|август[ае]?|[أا]غسطس|अगस्त",
    "september|sept?|septiembre|septembre|setembro|settembre|сентябр[ьяе]|سبتمبر|सितंबर",
    "october|oct|octubre|octobre|outubro|oktober|ottobre|октябр[ьяе]|[أا]كتوبر|अक्टूबर",
    "november|nov|noviembre|novembre|novembro|ноябр[ьяе]|نوفمبر|नवंबर",
    "december|dec|diciembre|décembre|dezembro|dezember|dicembre|декабр[ьяе]|ديسمبر|दिसंबर",
)
MONTH = "(?:" + "|".join(f"(?P<month{number}>{names})" for number, names in enumerate(MONTHS, 1)) + ")"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
DATE = regex.compile(
    rf"""(?P<year>\d{{4}})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)
    | (?P<figures>\d\d?[/.-]\d\d?[/.-]\d{{2,4}})
    | (?P<year>\d{{4}})[年년] | (?P<month>\d\d?)[月월] | (?P<day>\d\d?)[日号일]
    | \b{DAY}\.?\ (?:of\ |de\ )?{MONTH}\b | \b{MONTH}\b(?:\.?\ {DAY}\b(?![.,]?\d|%))?
    | \b(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|yesterday|today|tomorrow)s?\b
    | \b(?P<period>(?:last|this|next)\ (?:week|month|year))\b""",
    regex.IGNORECASE | regex.VERBOSE,
)

UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL = {word: value for value, word in enumerate(f"{UNITS} seventeen eighteen nineteen".split())}
SMALL |= {word: 10 * value for value, word in enumerate(TENS.split(), 2)}
SMALL |= {character: int(unicodedata.numeric(character)) for character in "零〇一二三四五六七八九"} | {"两": 2}
SCALES = {
    word: 10**power
    for power, words in {
        1: "十",
        2: "hundred 百",
        3: "thousand k 千 тысяч тысячи ألف آلاف हजार",
        4: "万 萬 만",
        5: "lakh लाख",
        6: "million millions millionen millones milhões mn млн миллион миллиона миллионов مليون ملايين",
        7: "crore करोड़",
        8: "亿 億 억",
        9: "billion bn milliard milliards milliarden млрд миллиард миллиарда миллиардов مليار",
        12: "trillion",
    }.items()
    for word in words.split()
}
FIGURES = r"\d{1,3}(?:\p{Zs}\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,٫٬]\d+)*"
# Each word of a number stands alone, except in scripts without spaces.
PART = rf"{FIGURES}|(?<![\p{{Latin}}\p{{Cyrillic}}])\L<words>(?![\p{{Latin}}\p{{Cyrillic}}\p{{Arabic}}\p{{M}}])"
PARTS = regex.compile(PART, regex.IGNORECASE, words=[*SMALL, *SCALES])
NUMBER = regex.compile(
    rf"""(?P<percent>百分之)?(?P<minus>(?<!\S)[-−](?=\d))?
    (?P<amount>(?:{PART})(?:(?:[\x20-]?(?!\d)|(?<=\p{{Han}}))(?:{PART}))*|\p{{No}})
    (?P<percent>\x20?(?:[%％٪]|per\x20?cent\b))?""",
    regex.IGNORECASE | regex.VERBOSE,
    words=[*SMALL, *SCALES],
)
# These are an article or a pronoun more often than a count.
NO_NUMBER = regex.compile(r"(?i)一|k|(?<=\b(?:no|the|this|that|any) )one|one(?= of\b)")
YEAR = regex.compile(r"(?<![$€£])\d{4}(?! (?:people|dollars|euros|jobs|deaths|votes)\b)")
YEARS = range(1500, 2101)


@dataclass(frozen=True)
class Mention:
    """Equal to another that means the same, however the two are spelt."""

    kind: str
    value: object
    spelling: str = field(compare=False)


def quantities(text: str) -> list[Mention]:
    """Of the kinds number, year, month, day, weekday, period and figures (a date such as 3/4/2020, read no further)."""
    dates = [part for date in DATE.finditer(text) for part in _date_parts(date)]
    rest = DATE.sub(";", text)
    return dates + [_number(number) for number in NUMBER.finditer(rest) if _is_count(number)]


def _date_parts(date: regex.Match[str]) -> list[Mention]:
    parts = []
    for group, spelling in date.groupdict().items():
        if spelling and group[-1].isdigit():
            parts.append(Mention("month", (int(group.removeprefix("month")),), date[0]))
        elif spelling:
            figures = tuple(int(figure) for figure in regex.findall(r"\d+", _western(spelling)))
            parts.append(Mention(group, figures or spelling.lower(), date[0]))
    return parts


def _is_count(number: regex.Match[str]) -> bool:
    word = NO_NUMBER.match(number.string, number.start())
    return not word or word.end() != number.end()


def _number(number: regex.Match[str]) -> Mention:
    year = YEAR.match(number.string, number.start())
    if year and year.end() == number.end() and int(_western(year[0])) in YEARS:
        return Mention("year", (int(_western(year[0])),), number[0])
    parts = PARTS.findall(_western(number["amount"]).lower())
    amount = _amount(parts) if parts else Decimal(str(unicodedata.numeric(number["amount"][0], 0)))
    return Mention("number", (-amount if number["minus"] else amount, bool(number["percent"])), number[0])


def _amount(parts: list[str]) -> Decimal:
    """A scale multiplies all that is smaller before it: two hundred five thousand."""
    terms: list[Decimal] = []
    for previous, part in pairwise(["", *parts]):
        if part in SCALES:
            # Figures may outgrow their scale, as in 2500 million.
            smaller = [terms.pop()] if previous[:1].isdigit() else []
            while terms and terms[-1] < SCALES[part]:
                smaller.append(terms.pop())
            terms.append((sum(smaller) or Decimal(1)) * SCALES[part])
        else:
            terms.append(Decimal(SMALL[part]) if part in SMALL else _decimal(part))
    return sum(terms, Decimal(0))


def _decimal(figures: str) -> Decimal:
    """Reads 1,500.5, 1.500,5 and 1 500,5 alike."""
    *groups, last = regex.split(r"[.,٫]", regex.sub(r"[\s٬]", "", figures))
    marks = regex.findall(r"[.,٫]", figures)
    is_grouping = len(last) == 3 and len(set(marks)) == 1 and (marks != ["."] or last.endswith("00"))
    if not groups or (is_grouping and groups[0] != "0" and "٫" not in marks):
        return Decimal("".join([*groups, last]))
    return Decimal(f"{''.join(groups)}.{last}")


def _western(text: str) -> str:
    return regex.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0], 0)), text)
