from detectors.matching import posts

POST = "🚨 “𝐁𝐢𝐠” news &amp; #NASAMoonLanding2020pic.twitter.com/a1 https://t.co/x @city_hall — Bo Ray (@bo) May 1, 2020"
WORDS = "'Big' news & NASA Moon Landing 2020 city hall"


def test_the_body_is_plain_words():
    assert posts.body(POST) == WORDS


def test_the_signed_body_keeps_the_author_but_not_the_day_of_posting():
    assert posts.signed_body(POST) == f"{WORDS} — Bo Ray"


def test_a_link_ends_where_unspaced_text_goes_on():
    assert posts.body("见https://t.co/x市长签署") == "见 市长签署"
