"""Makes the agents' calls, side by side where it may, and keeps the journal on the caller's thread."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Self

from detectors.roefnd.agents import Call
from detectors.roefnd.cases import Step
from detectors.roefnd.chat import Usage
from detectors.roefnd.errors import LlmError
from detectors.roefnd.ports import Journal


class MemoryJournal:
    def __init__(self) -> None:
        self.steps: dict[str, Step] = {}
        self.tokens = 0

    def load(self, name: str) -> Step | None:
        return self.steps.get(name)

    def save(self, step: Step) -> None:
        self.steps[step.name] = step

    def before_call(self) -> None:
        """Never pauses the chain."""

    def spent(self, model: str, prompt_tokens: int, completion_tokens: int) -> None:
        self.tokens += prompt_tokens + completion_tokens


class Runner:
    """A context manager. Calls still in flight when it is left are awaited and saved, since they are paid for."""

    def __init__(self, journal: Journal, parallel: bool = True) -> None:
        self.steps: dict[str, Step] = {}
        self._journal = journal
        self._parallel = parallel
        self._pool = ThreadPoolExecutor(max_workers=2, thread_name_prefix="roefnd")
        self._flying: dict[Future[dict[str, Any]], tuple[str, Call, Usage]] = {}
        self._landed: dict[str, Step | LlmError] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            while self._flying and (kind is None or issubclass(kind, Exception)):
                self._land()
        finally:
            self._pool.shutdown(wait=False, cancel_futures=True)

    def saved(self, name: str) -> Step | None:
        if name not in self.steps and (step := self._journal.load(name)):
            self.steps[name] = step
        return self.steps.get(name)

    def save(self, step: Step) -> Step:
        self._journal.save(step)
        self.steps[step.name] = step
        return step

    def run(self, call: Call, search_name: str = "") -> Step:
        self.start(call, search_name)
        return self.finish(call.question.name)

    def start(self, call: Call, search_name: str = "") -> None:
        """Begins the call unless its step is saved. A reply that asks for a search is saved as `search_name`."""
        if self.saved(call.question.name):
            return
        self._journal.before_call()
        usage = Usage()
        self._flying[self._pool.submit(call.chat.ask, call.question, usage)] = (search_name, call, usage)
        if not self._parallel:
            self._land()

    def finish(self, name: str) -> Step:
        while name not in self.steps and name not in self._landed:
            self._land()
        result = self._landed.pop(name, None) or self.steps[name]
        if isinstance(result, LlmError):
            raise result
        return result

    def _land(self) -> None:
        """Waits for any one call. Its failure is held back until its step is needed, so that others can finish."""
        future = wait(self._flying, return_when=FIRST_COMPLETED).done.pop()
        search_name, call, usage = self._flying.pop(future)
        name, model = call.question.name, call.chat.endpoint.model
        if usage.prompt_tokens:
            self._journal.spent(model, usage.prompt_tokens, usage.completion_tokens)
        try:
            output = future.result()
        except LlmError as error:
            self._landed[name] = error
        else:
            step_name = search_name if "queries" in output else name
            step = Step(step_name, output, model, usage.prompt_tokens, usage.completion_tokens, usage.seconds)
            self._landed[name] = self.save(step)
