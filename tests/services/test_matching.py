import pytest
from django.db import transaction

from factcheck.models import Claim, Job, Role, Submission
from factcheck.models.matching import ClaimEmbedding
from factcheck.services import claims, matching, matching_index
from tests.support.desk import decide, person, work

pytestmark = pytest.mark.usefixtures("scale")

BAN = "The mayor signed the ban."
PHYSICIANS = "Physicians warn that the vaccine causes infertility."
PARAPHRASE = "Doctors say the jab makes you sterile"


def archive(*texts):
    return [claims.submit(None, claims.NewClaim(text), Submission.Channel.IMPORT, archive=True)[0] for text in texts]


def found(text, **options):
    return [match.claim.text for match in matching.similar(text, **options)]


@pytest.fixture(params=["embedded", "not embedded yet"])
def index(request):
    return matching.index_all if request.param == "embedded" else lambda: None


@pytest.mark.parametrize(
    ("decided", "new", "differs"),
    [(BAN, "The mayor did not sign the ban.", ["negation"]), ("Rents rose 5%.", "Rents rose 50%.", ["number"])],
)
def test_a_changed_claim_is_related_but_different_and_inherits_nothing(index, decided, new, differs):
    first, second = archive(decided, new)
    decide(first, "true")
    index()

    [match] = matching.similar(new, leave_out=second.pk)

    assert (match.claim, match.differs, match.claim.decision.rating.slug) == (first, differs, "true")
    assert match.score < 1
    assert Claim.objects.get(pk=second.pk).decision is None


def test_the_same_wording_scores_one_and_comes_first(index):
    archive("The mayor signed the parking ban.", BAN)
    index()

    first, second = matching.similar(BAN.upper())

    assert (first.claim.text, first.score, first.differs) == (BAN, 1, [])
    assert second.score < 1


OTHER_SCRIPTS = {
    "市长上周签署了禁止燃放烟花的命令": "市长签署了烟花禁令",
    "科学家发现喝咖啡可以延长寿命": "喝咖啡真的能延长寿命",
    "Мэр подписал запрет на фейерверки в городе": "В городе мэр не подписал запрет фейерверков",
    "Учёные доказали, что кофе в пост не влияет на сон": "Кофе влияет на сон",
    "وقع العمدة قرار حظر الألعاب النارية في المدينة": "العمدة لم يوقع حظر الألعاب النارية",
    "ارتفعت أسعار الخبز في العاصمة": "أسعار الخبز ارتفعت كثيرا",
    "मेयर ने शहर में पटाखों पर प्रतिबंध लगाया है": "पटाखों पर प्रतिबंध नहीं लगाया",
    "सरकार ने देश में पेट्रोल के दाम बढ़ाए है": "पेट्रोल के दाम बढ़ाए गए",
    "El alcalde de la ciudad firmó la prohibición de los petardos": "El alcalde no firmó la prohibición",
    "El precio de la gasolina subió en el norte del país": "La gasolina subió de precio",
}


def test_other_languages_find_their_own_claim_and_no_other(index):
    archive(*OTHER_SCRIPTS)
    index()

    assert {text: found(query) for text, query in OTHER_SCRIPTS.items()} == {text: [text] for text in OTHER_SCRIPTS}


def test_a_paraphrase_with_no_word_in_common_is_found_once_embedded():
    archive(PHYSICIANS, BAN)
    assert found(PARAPHRASE) == []

    matching.index_all()

    assert found(PARAPHRASE) == [PHYSICIANS]


@pytest.mark.parametrize(
    "text", ["Penguins can fly to the moon.", "", " ?! ", "the", "\x00\ud800", "a' & !(b:* \\", "https://x.example/"]
)
def test_unrelated_or_empty_text_finds_nothing(index, text):
    archive(BAN, PHYSICIANS)
    index()

    assert found(text) == []


def test_a_post_is_matched_by_its_hashtag(index):
    archive("The Elmford bridge collapsed.", BAN)
    index()

    post = "omg #ElmfordBridgeCollapsepic.twitter.com/a1B2 — Bo Ray (@bo) May 1, 2020"
    assert found(post) == ["The Elmford bridge collapsed."]


def test_the_limit_is_met_when_there_are_enough_related_claims():
    archive(*(f"The mayor signed ban {number}." for number in range(45)))

    assert [len(found(BAN, limit=limit)) for limit in (5, 40)] == [5, 40]


def test_many_new_claims_make_one_job_that_embeds_them_in_turns(transactional_db, broker, monkeypatch):
    monkeypatch.setattr(matching_index, "CLAIMS_PER_TURN", 4)
    archive(*(f"Claim {number}" for number in range(5)))
    with transaction.atomic():
        archive(*(f"Rumour {number}" for number in range(5)))

    work()

    assert list(Job.objects.values_list("state", flat=True)) == [Job.State.DONE]
    assert ClaimEmbedding.objects.count() == 10


def test_embeddings_of_another_embedder_are_ignored_and_made_again():
    archive(PHYSICIANS)
    matching.index_all()
    ClaimEmbedding.objects.update(version="1:another/embedder")
    assert found(PARAPHRASE) == []

    matching.catch_up()
    work()

    assert found(PARAPHRASE) == [PHYSICIANS]


def test_without_an_embedder_words_answer_and_the_job_waits(settings, tmp_path, caplog):
    archive(BAN, PHYSICIANS)
    matching.index_all()
    settings.EMBEDDER = str(tmp_path)
    ClaimEmbedding.objects.filter(claim__text=BAN).update(version=f"1:{tmp_path}")

    assert found("Mayor signs ban") == found("Mayor signed a ban") == [BAN]
    assert caplog.text.count("Could not load the embedder") == 1

    matching.index_all()
    work()
    assert Job.objects.values_list("state", "retries").get() == (Job.State.QUEUED, 1)


def test_progress_counts_only_what_was_pending():
    archive(BAN)
    matching.index_all()
    archive(PHYSICIANS, "市长签署了禁令")
    reports = []

    matching.index_all(lambda done, total: reports.append((done, total)))

    assert reports == [(2, 2)]


def test_erasing_a_claim_takes_its_embedding():
    [claim] = archive(BAN)
    matching.index_all()

    claims.erase(person(Role.ADMIN), claim, "Private")

    assert not ClaimEmbedding.objects.exists()
