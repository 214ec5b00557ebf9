"""The four roles. Each function builds one call to a model; `runner.Runner` makes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from detectors.roefnd import fencing, replies, schemas
from detectors.roefnd.cases import Case, Recalled, Step
from detectors.roefnd.chat import Chat, Question
from detectors.roefnd.prompts import BRIEF, CONCLUSIONS, FULL, OPENINGS, PROMPT_VERSION, Prompts
from detectors.roefnd.replies import ANSWERS, SIDES
from detectors.roefnd.schemas import Json
from detectors.text.language import is_foreign
from detectors.verdicts import Verdict

__all__ = ["PROMPT_VERSION", "Call", "Cast", "advisor", "analyst", "direct", "judger", "reflector", "special_analyst"]

_FIXED_TOKENS = 700
"""The longest instructions, and the tags around the claim, the analyses and the advice."""


@dataclass(frozen=True)
class Cast:
    analyst: Chat
    advisor: Chat
    judger: Chat
    reflector: Chat
    brief: bool = False
    """Short prompts and replies, for small, slow models."""

    @property
    def prompts(self) -> Prompts:
        return BRIEF if self.brief else FULL

    @property
    def verdicts(self) -> Sequence[Verdict]:
        return SIDES if self.brief else ANSWERS


@dataclass(frozen=True)
class Call:
    chat: Chat
    question: Question


@dataclass(frozen=True)
class _Budget:
    """Tokens for each part of a prompt. The Judger's is the longest: it holds every part, and two analyses."""

    evidence: int
    claim: int
    analysis: int
    advice: int
    reply: int

    @classmethod
    def of(cls, cast: Cast, chat: Chat) -> "_Budget":
        free = max(chat.endpoint.context_tokens - _FIXED_TOKENS, 0)
        most = (700, 150, 260, 100, 300) if cast.brief else (12_000, 1000, 1200, 400, 1000)
        shares = (0.40, 0.08, 0.13, 0.06, 0.20)
        return cls(*(min(limit, int(free * share)) for limit, share in zip(most, shares, strict=True)))


def analyst(cast: Cast, case: Case, may_search: bool = False) -> Call:
    return _analysis(cast, case, "analyst", cast.prompts.analyse, cast.verdicts, may_search)


def special_analyst(cast: Cast, case: Case, name: str, conclusion: Verdict) -> Call:
    """The Analyst that is given its conclusion: the true label in exploration, the other side in deployment."""
    task = cast.prompts.argue.format(conclusion=CONCLUSIONS[conclusion])
    return _analysis(cast, case, name, task, [conclusion], may_search=False)


def advisor(cast: Cast, case: Case, experiences: Sequence[Recalled]) -> Call:
    budget = _Budget.of(cast, cast.advisor)
    share = budget.evidence // len(experiences)
    parts = [
        fencing.fence("past_claim", past.claim, share // 3) + fencing.fence("lesson", past.lesson, share * 2 // 3)
        for past in experiences
    ]
    parts += [fencing.fence_claim(case, budget.claim), cast.prompts.advise]

    def read(reply: Json) -> Json:
        return replies.read_text(reply, "advice") | {"experiences": [past.id for past in experiences]}

    return _call(cast, cast.advisor, "advisor", parts, schemas.object_of(advice=_prose(cast, case, "advice")), read)


def judger(cast: Cast, case: Case, name: str, analyses: Sequence[Step], advice: str) -> Call:
    budget = _Budget.of(cast, cast.judger)
    parts = [_dossier(case, budget), *_analyses(cast, analyses, budget)]
    if advice:
        parts.append(fencing.fence("advice", advice, budget.advice))
    parts.append(cast.prompts.judge.format(verdicts=_listed(cast.verdicts)))
    schema = _judgement(cast, case, cast.verdicts)
    return _call(cast, cast.judger, name, parts, schema, replies.read_judgement)


def reflector(cast: Cast, case: Case, label: Verdict, analyses: Sequence[Step]) -> Call:
    budget = _Budget.of(cast, cast.reflector)
    parts = [_dossier(case, budget), *_analyses(cast, analyses, budget)]
    parts.append(cast.prompts.reflect.format(conclusion=CONCLUSIONS[label]))
    read = partial(replies.read_text, key="lesson")
    return _call(
        cast,
        cast.reflector,
        "reflector",
        parts,
        schemas.object_of(lesson=_prose(cast, case, "lesson")),
        read,
    )


def direct(cast: Cast, case: Case) -> Call:
    """The baseline that the chain is measured against: the same evidence, asked about once."""
    parts = [_dossier(case, _Budget.of(cast, cast.judger)), cast.prompts.direct.format(verdicts=_listed(SIDES))]
    schema = _judgement(cast, case, SIDES)
    return _call(cast, cast.judger, "direct", parts, schema, replies.read_judgement)


def _analysis(cast: Cast, case: Case, name: str, task: str, verdicts: Sequence[Verdict], may_search: bool) -> Call:
    budget = _Budget.of(cast, cast.analyst)
    parts = [_dossier(case, budget), task, cast.prompts.analysis_format.format(verdicts=_listed(verdicts))]
    if may_search:
        parts.append(cast.prompts.search)
    shown = fencing.fit_items(case.items, budget.evidence)
    cited = schemas.chosen_quote(shown) if cast.brief else schemas.free_citations()
    searches = schemas.searches(cast.brief) if may_search else None
    schema = schemas.analysis(
        cited, _prose(cast, case, verdicts[0] if len(verdicts) == 1 else "analysis"), verdicts, searches
    )
    read = partial(replies.read_analysis, case=case, may_search=may_search)
    return _call(cast, cast.analyst, name, parts, schema, read)


def _judgement(cast: Cast, case: Case, verdicts: Sequence[Verdict]) -> Json:
    return schemas.object_of(rationale=_prose(cast, case, "rationale"), verdict=schemas.one_of(verdicts))


def _prose(cast: Cast, case: Case, kind: str) -> Json:
    if not cast.brief:
        return schemas.TEXT
    # The openings, and the way that sentences are counted, are English.
    return schemas.TEXT | {"maxLength": 200} if is_foreign(case.claim) else schemas.short_prose(OPENINGS[kind])


def _analyses(cast: Cast, analyses: Sequence[Step], budget: _Budget) -> list[str]:
    return [fencing.fence_analysis(step, budget.analysis, true_quotes=not cast.brief) for step in analyses]


def _dossier(case: Case, budget: _Budget) -> str:
    items = [fencing.fence_item(item, text) for item, text in fencing.fit_items(case.items, budget.evidence)]
    return "\n".join([*items, fencing.fence_claim(case, budget.claim)])


def _call(cast: Cast, chat: Chat, name: str, parts: list[str], schema: Json, read: Callable[[Json], Json]) -> Call:
    cap = _Budget.of(cast, chat).reply
    return Call(chat, Question(name, cast.prompts.system, "\n\n".join(parts), schema, cap, read))


def _listed(verdicts: Sequence[Verdict]) -> str:
    return " or ".join(f'"{verdict}"' for verdict in verdicts)
