import pytest

from factcheck.outbound.reading.encoding import decode

FRENCH = "Le café près de l’hôtel a fermé en été, à la suite d’une décision du conseil."
RUSSIAN = "Мост через реку открыли в мае, на два месяца позже, чем обещал городской совет."
CHINESE = "市议会表示，大桥已于五月通车，比原计划晚了两个月。镕"
JAPANESE = "市議会によると、橋は予定より二か月遅れて五月に開通した。住民からは喜びの声が上がっている。"
JAPANESE += "工事の費用については、来月の会議で説明される。"


@pytest.mark.parametrize(
    ("text", "encoding", "header", "meta"),
    [
        (FRENCH, "utf-8", "iso-8859-1", "iso-8859-1"),
        (FRENCH, "cp1252", "iso-8859-1", ""),
        (FRENCH, "cp1252", "utf-8", "utf-8"),
        (FRENCH, "cp1252", "", "utf-16"),
        (FRENCH, "utf-16", "", ""),
        (FRENCH, "utf-16-le", "utf-16le", ""),
        (FRENCH, "utf-8-sig", "koi8-r", ""),
        (RUSSIAN, "cp1251", "iso-8859-1", "windows-1251"),
        (RUSSIAN, "koi8-r", "koi8-r", "windows-1251"),
        (RUSSIAN, "cp1251", "", ""),
        (CHINESE, "gbk", "", "gb2312"),
        (JAPANESE, "shift_jis", "nonsense", "x-sjis"),
        (JAPANESE, "euc-jp", "", ""),
        (JAPANESE, "iso-2022-jp", "iso-2022-jp", ""),
        ("다리는 오월에 개통되었다", "cp949", "", "ks_c_5601-1987"),
        ("สะพานเปิดในเดือนพฤษภาคม", "cp874", "windows-874", ""),
        (r"C:\new\u0041 +AGE-", "ascii", "unicode_escape", "utf-7"),
        ("Lost \ufffd letter", "utf-8", "utf-8", ""),
    ],
)
def test_text_survives_a_missing_or_wrong_label(text, encoding, header, meta):
    page = f'<meta charset="{meta}"><p>{text}</p>'
    assert decode(page.encode(encoding), f"text/html; charset={header}") == page


def test_one_bad_byte_does_not_garble_the_rest():
    assert decode(RUSSIAN.encode() + b"\xff", "text/plain") == RUSSIAN + "\ufffd"
