"""The one rule that turns the two detectors' verdicts into a suggestion. It never averages them.

The reasoned analysis counts only if a capable model wrote it and it rests on a quote found in the evidence
(finding that the evidence is not enough needs no quote). Then the first line that fits decides:

    neither detector counts                      not enough evidence
    only one counts, or they agree               that verdict
    the analysis finds too little evidence       not enough evidence
    the evidence check finds too little          the analysis's verdict, since it has a quote to show
    anything else                                disputed
"""

from dataclasses import dataclass

from detectors.verdicts import Verdict, chance

_FINDS = {
    Verdict.TRUE: "finds the claim true",
    Verdict.FALSE: "finds the claim false",
    Verdict.NOT_ENOUGH_EVIDENCE: "finds too little evidence to decide",
    Verdict.DISPUTED: "is split",
}


@dataclass(frozen=True)
class Suggestion:
    verdict: Verdict
    reason: str


def suggest(
    ecfend: Verdict | None, p_true: float | None, chain: Verdict | None, *, grounded: bool, small_model: bool
) -> Suggestion:
    """None stands for a detector that is missing, failed or could not read the language."""
    check = _describe_check(ecfend, p_true)
    if chain is None:
        if ecfend is None:
            return Suggestion(Verdict.NOT_ENOUGH_EVIDENCE, "Neither detector has a result for this claim.")
        return Suggestion(ecfend, f"{check}. There is no reasoned analysis to compare it with.")
    if chain == Verdict.NOT_ENOUGH_EVIDENCE and ecfend in (None, chain):
        return Suggestion(chain, "There is too little readable evidence on this claim to call it true or false.")
    analysis = f"reasoned analysis {'agrees' if chain == ecfend else _FINDS[chain]}"
    if flaw := _flaw(chain, grounded, small_model):
        verdict = ecfend or Verdict.NOT_ENOUGH_EVIDENCE
        return Suggestion(verdict, f"{check}. The {analysis}, but is not counted because {flaw}.")
    if ecfend in (None, chain, Verdict.NOT_ENOUGH_EVIDENCE) or chain == Verdict.NOT_ENOUGH_EVIDENCE:
        return Suggestion(chain, f"{check}. The {analysis}.")
    return Suggestion(Verdict.DISPUTED, f"{check}, but the {analysis}. Read both sides before you decide.")


def _describe_check(ecfend: Verdict | None, p_true: float | None) -> str:
    if ecfend is None:
        return "The evidence check has no result"
    if p_true is None or ecfend not in (Verdict.TRUE, Verdict.FALSE):
        return f"The evidence check {_FINDS[ecfend]}"
    return f"The evidence check {_FINDS[ecfend]} ({chance(p_true)} likely to be true)"


def _flaw(chain: Verdict, grounded: bool, small_model: bool) -> str | None:
    if not grounded and chain != Verdict.NOT_ENOUGH_EVIDENCE:
        return "it rests on no quote that was found in the evidence"
    return "a small model wrote it" if small_model else None
