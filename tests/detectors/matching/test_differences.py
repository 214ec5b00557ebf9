import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detectors.matching.differences import Difference, differences

CHANGED = {
    "negation": [
        ("The mayor signed the ban.", "The mayor did not sign the ban."),
        ("The mayor signed the ban.", "The mayor didn’t sign the ban."),
        ("The mayor signed the ban.", "The mayor refused to sign the ban."),
        ("The water is safe.", "The water is unsafe."),
        ("El alcalde firmó la ley.", "El alcalde no firmó la ley."),
        ("Le maire a signé la loi.", "Le maire n'a pas signé la loi."),
        ("Der Rat hat zugestimmt.", "Der Rat hat nicht zugestimmt."),
        ("Мэр подписал запрет.", "Мэр не подписал запрет."),
        ("وقع العمدة الحظر", "لم يوقع العمدة الحظر"),
        ("मेयर ने हस्ताक्षर किए", "मेयर ने हस्ताक्षर नहीं किए"),
        ("市长签署了禁令", "市长没有签署禁令"),
        ("市長は署名した", "市長は署名しなかった"),
        ("시장이 서명했다", "시장이 서명하지 않았다"),
        ("Başkan yasağı imzaladı.", "Başkan yasağı imzalamadı."),
    ],
    "number": [
        ("Crime rose by 5%.", "Crime rose by 50%."),
        ("Crime rose by 1.5%.", "Crime rose by 15%."),
        ("It cost $5 million.", "It cost $5 billion."),
        ("Five people died.", "Twenty-five people died."),
        ("One child died.", "Two children died."),
        ("It was -5 degrees.", "It was 5 degrees."),
        ("The rate went from 5 to 50.", "The rate went from 50 to 5."),
        ("They hired 2000 nurses.", "They hired 3000 nurses."),
        ("It covers 10² metres.", "It covers 102 metres."),
        ("ارتفعت الجريمة ٥٪", "ارتفعت الجريمة ٥٠٪"),
        ("अपराध ५% बढ़ा", "अपराध ५०% बढ़ा"),
        ("犯罪率上升了5%", "犯罪率上升了50%"),
        ("犯罪率上升了百分之五", "犯罪率上升了百分之五十"),
    ],
    "date": [
        ("The bridge opened in May.", "The bridge opened in June."),
        ("The bridge opened in 2019.", "The bridge opened in 2021."),
        ("The vote is on 3 May.", "The vote is on May 4th."),
        ("The vote is on Monday.", "The vote is on Tuesday."),
        ("The vote is on 2020-05-03.", "The vote is on 2020-06-03."),
        ("The vote is on 3/5/2020.", "The vote is on 4/5/2020."),
        ("Мост открыли в мае.", "Мост открыли в июне."),
        ("大桥于2019年5月开通", "大桥于2019年6月开通"),
    ],
    "name": [
        ("Biden signed the ban.", "Trump signed the ban."),
        ("The ban covers Austria.", "The ban covers Australia."),
        ("Smith sued Jones.", "Jones sued Smith."),
        ("Запрет подписал Иванов.", "Запрет подписал Петров."),
    ],
}
UNCHANGED = [
    ("The mayor did not sign the ban.", "The mayor never signed the ban."),
    ("Crime rose by 5%.", "Crime rose by five per cent."),
    ("Crime rose by 5%.", "Crime rose by ٥٪."),
    ("It cost 1,500,000 euros.", "It cost 1.5 million euros."),
    ("It cost 1.500,50 euros.", "It cost 1 500.5 euros."),
    ("It cost two hundred five thousand.", "It cost 205k."),
    ("有三万五千人参加", "有35000人参加"),
    ("The vote is on 3 May 2020.", "The vote is on 2020-05-03."),
    ("The vote is in May.", "The vote is on 3 May 2020."),
    ("The U.S. banned it.", "The US banned it."),
    ("Trump signed the ban.", "President Donald Trump's pen signed the ban."),
    ("A video shows a shark.", "This photo shows a shark."),
    ("Vaccines cause colds.", "Colds are caused by vaccines."),
    ("Ann Lee won in 2019.", "Ann Lee won in 2019 https://t.co/5x — Bo Ray (@bo) January 6, 2020"),
]


@pytest.mark.parametrize(("kind", "pair"), [(kind, pair) for kind, pairs in CHANGED.items() for pair in pairs])
def test_a_change_is_named_whichever_claim_came_first(kind, pair):
    assert [found.kind for found in differences(*pair)] == [kind]
    assert [found.kind for found in differences(*reversed(pair))] == [kind]


@pytest.mark.parametrize("pair", UNCHANGED)
def test_another_spelling_or_an_added_detail_is_no_change(pair):
    assert differences(*pair) == []


def test_each_difference_quotes_both_texts():
    assert differences("Lee did not cut 50% in June.", "Ray cut 5% in May.") == [
        Difference("negation", ("not",), ()),
        Difference("number", ("50%",), ("5%",)),
        Difference("date", ("June",), ("May",)),
        Difference("name", ("Lee",), ("Ray",)),
    ]


PIECES = ["1", "000", "٥", ".", ",", " ", "-", "%", "万", "十", "two", "fİve", "ſix", "K", "May", "年", "½", "²", "/"]


@settings(deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_text_differs_from_itself(text):
    assert differences(text, text) == []
