"""Readers for public data sets. Each gives `LabelledClaim`s."""

import csv
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from detectors.ecfend.results import EvidenceItem
from detectors.evaluation.jsonlines import BadRecord, DataError, LabelledClaim, parse_claims, parse_label
from detectors.text.sites import site_of
from detectors.verdicts import Verdict

FOLDS = 5
# A passage that only partly supports its claim belongs to no class, so those pairs are left out.
STANCE_LABELS = {
    "completely-support": Verdict.TRUE,
    "supports": Verdict.TRUE,
    "refute": Verdict.FALSE,
    "refutes": Verdict.FALSE,
    "irrelevant": Verdict.NOT_ENOUGH_EVIDENCE,
    "neutral": Verdict.NOT_ENOUGH_EVIDENCE,
}


@dataclass(frozen=True)
class Split:
    train: list[LabelledClaim]
    dev: list[LabelledClaim]
    test: list[LabelledClaim]


@dataclass(frozen=True)
class Corpus:
    train: Sequence[LabelledClaim]
    dev: Sequence[LabelledClaim] = ()
    """Decides when to stop. Left empty, training sets some claims aside."""
    stance_pairs: Sequence[LabelledClaim] = ()


def read_corpora(path: Path, folds: Sequence[int]) -> dict[str, Corpus]:
    """What to train on, by the subfolder that its model belongs in: one per fold, or a single one named ""."""
    if not path.is_dir():
        return {"": Corpus(read_claims(path))}
    if has_folds(path):
        splits = {f"fold_{fold}": read_declare_fold(path, fold) for fold in folds}
    else:
        splits = {"": read_averitec_split(path)}
    return {name: Corpus(split.train, split.dev) for name, split in splits.items()}


def read_claims(path: Path) -> list[LabelledClaim]:
    """Any one file of labelled claims: DeClarE, AVeriTeC, the CHEF sample or our JSON Lines, told apart by content."""
    with _reading(path, "labelled claims"), path.open("rb") as file:
        head = file.read(4096)
    readers = {b'"cred_label"': read_declare, b'"required_reannotation"': read_averitec, b'"gold_evidence"': read_chef}
    return next((reader for key, reader in readers.items() if key in head), read_jsonl)(path)


def read_jsonl(path: Path) -> list[LabelledClaim]:
    """The input of `score`, with a `verdict` or `label` on every record."""
    claims = []
    with _reading(path, "JSON Lines"):
        for record in parse_claims(path.read_bytes(), labelled=True):
            if isinstance(record, BadRecord):
                raise DataError(record.error)
            claims.append(record)
    return claims


def read_declare(path: Path, *, natural: bool = False) -> list[LabelledClaim]:
    """One file of the Snopes or PolitiFact folds.

    `natural` puts in each claim as it was written, where `natural_claims.jsonl` has it. Which claims lack one gives
    away Snopes labels, so never train on it.
    """
    with _reading(path, "a DeClarE fold"):
        rows = _json_lines(path.with_name("natural_claims.jsonl")) if natural else []
        written = {row["id"]: row["claim"] for row in rows}
        return [
            LabelledClaim(
                key,
                written.get(key, row["claim_text"]),
                tuple(EvidenceItem(text, site_of(source)) for _, text, source in row["evidences"]),
                parse_label(row["cred_label"]),
                row.get("claim_source") or "",
            )
            for key, row in json.loads(path.read_bytes()).items()
        ]


def has_folds(folder: Path) -> bool:
    return (folder / "test_0.json").is_file()


def read_declare_fold(folder: Path, fold: int, *, natural: bool = False) -> Split:
    """The ECFEND paper's protocol: test on one part, train on the other four, stop early on `dev.json`."""
    parts = [read_declare(folder / f"test_{number}.json", natural=natural) for number in range(FOLDS)]
    train = [claim for number, part in enumerate(parts) if number != fold for claim in part]
    return Split(train, read_declare(folder / "dev.json", natural=natural), parts[fold])


def read_averitec(path: Path) -> list[LabelledClaim]:
    """Each question with one of its answers is one evidence item. The justification is never read."""
    with _reading(path, "AVeriTeC"):
        return [
            LabelledClaim(
                f"{path.stem}-{number}",
                row["claim"].strip(),
                tuple(_answer(question, answer) for question in row["questions"] for answer in question["answers"]),
                parse_label(row["label"]),
                row.get("speaker") or "",
            )
            for number, row in enumerate(json.loads(path.read_bytes()))
        ]


def read_averitec_split(folder: Path) -> Split:
    """The published dev set is the test; every sixth claim of train serves for choices."""
    test = read_averitec(folder / "dev.json")
    tested = {claim.claim for claim in test}
    rest = [claim for claim in read_averitec(folder / "train.json") if claim.claim not in tested]
    held_out = set(list(dict.fromkeys(claim.claim for claim in rest))[5::6])
    return Split(
        [claim for claim in rest if claim.claim not in held_out],
        [claim for claim in rest if claim.claim in held_out],
        test,
    )


def read_averitec_retrieved(folder: Path) -> list[LabelledClaim]:
    """The dev claims with machine-retrieved passages in place of the written answers."""
    claims, path = read_averitec(folder / "dev.json"), folder / "dev_retrieved_top10.jsonl"
    with _reading(path, "retrieved AVeriTeC passages"):
        return [
            replace(
                claims[row["claim_id"]],
                evidence=tuple(EvidenceItem(hit["sentence"], site_of(hit["url"])) for hit in row["top_10"]),
            )
            for row in _json_lines(path)
        ]


def read_chef(path: Path) -> list[LabelledClaim]:
    verdicts = (Verdict.TRUE, Verdict.FALSE, Verdict.NOT_ENOUGH_EVIDENCE)
    with _reading(path, "the CHEF sample"):
        return [
            LabelledClaim(
                row["id"], row["claim"], tuple(map(EvidenceItem, row["gold_evidence"])), verdicts[row["label"]]
            )
            for row in _json_lines(path)
        ]


def read_stance_pairs(path: Path) -> list[LabelledClaim]:
    """HealthVer (CSV) or Factcheck-Bench (JSON Lines): one passage a claim, whose stance is the verdict."""
    with _reading(path, "stance pairs"), path.open(encoding="utf-8", newline="") as file:
        rows: list[Any] = list(csv.DictReader(file)) if path.suffix == ".csv" else _json_lines(path)
        return [
            LabelledClaim(f"{path.stem}-{number}", row["claim"].strip(), (EvidenceItem(row["evidence"]),), verdict)
            for number, row in enumerate(rows)
            if (verdict := STANCE_LABELS.get((row.get("stance") or row["label"]).lower()))
        ]


def true_or_false(claims: list[LabelledClaim]) -> list[LabelledClaim]:
    return [claim for claim in claims if claim.verdict in (Verdict.TRUE, Verdict.FALSE)]


def _answer(question: dict[str, Any], answer: dict[str, Any]) -> EvidenceItem:
    reply = answer["answer"].strip()
    if explanation := answer.get("boolean_explanation"):
        reply = f"{reply}. {explanation}"
    text = f"{question['question'].strip().rstrip('?')}? {reply}"
    return EvidenceItem(" ".join(text.split()), site_of(answer.get("source_url") or ""))


def _json_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


@contextmanager
def _reading(path: Path, kind: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DataError(f"cannot read {error.filename or path}: {error.strerror}") from error
    except DataError as error:
        raise DataError(f"{path}: {error}") from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise DataError(f"{path} is not {kind}: {error!r}") from error
