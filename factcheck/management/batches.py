"""What the commands share that put many claims to a language model, without the database."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.core.management import CommandError
from tqdm import tqdm

from detectors.evaluation.chain.samples import Sample
from detectors.evaluation.jsonlines import DataError
from detectors.roefnd.agents import Cast
from detectors.roefnd.errors import LlmError
from detectors.roefnd.recording import RecordedChat, Records
from factcheck.services import llm

Result = TypeVar("Result")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def add_batch_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--concurrency", type=positive, default=1, help="claims in flight at once (default: 1)")
    parser.add_argument("--work", type=Path, help="folder that keeps the model's answers, so a stopped run resumes")


def each(work: Callable[[Sample], Result], samples: list[Sample], title: str, concurrency: int) -> list[Result]:
    pool = ThreadPoolExecutor(concurrency)
    try:
        return list(tqdm(pool.map(work, samples), title, len(samples), unit="claim", disable=not samples))
    finally:
        pool.shutdown(cancel_futures=True)


def open_records(folder: Path | None) -> Records:
    return Records((folder or settings.HOME / "batches") / "answers.jsonl")


def recorded_cast(records: Records, model: str | None = None) -> Cast:
    """The configured cast, or `model` in every role, asking each question only once."""
    cast = llm.configured_cast()
    endpoints = [chat.endpoint for chat in (cast.analyst, cast.advisor, cast.judger, cast.reflector)]
    analyst, advisor, judger, reflector = (
        RecordedChat(replace(endpoint, model=model or endpoint.model), records) for endpoint in endpoints
    )
    return Cast(analyst, advisor, judger, reflector, cast.brief)


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except LlmError as error:
        raise CommandError(f"{error} Answers so far are kept: the same command goes on from here.") from None
    except (DataError, OSError) as error:
        raise CommandError(str(error)) from None
