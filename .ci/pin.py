"""Pins what pyproject.toml asks for, with all that it needs, at the versions installed in this environment.

To add or upgrade a package: edit pyproject.toml, install it with pip, and run this. `--check` only compares.
"""

import sys
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).resolve().parent.parent
HEADER = "# Written by `python .ci/pin.py` from pyproject.toml.\n"
# What torch needs differs with its build, and it pins its CUDA libraries itself.
BUILD_SPECIFIC = ("nvidia-", "cuda-", "triton")
# So that the result is the same whichever Python runs this.
PYTHON = {"python_version": "3.11", "python_full_version": "3.11.9"}


def pins(requirements: Iterable[str]) -> set[str]:
    found, seen = set(), set()
    pending = [Requirement(line) for line in requirements]
    while pending:
        requirement = pending.pop()
        name = canonicalize_name(requirement.name)
        if name.startswith(BUILD_SPECIFIC):
            continue
        version = Version(metadata.version(name)).public
        if not requirement.specifier.contains(version, prereleases=True):
            sys.exit(f"{name} {version} is installed, but {requirement} is asked for.")
        found.add(f"{name}=={version}")
        for extra in {"", *requirement.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                needs = map(Requirement, metadata.requires(name) or [])
                context = {**PYTHON, "extra": extra}
                pending += [need for need in needs if not need.marker or need.marker.evaluate(context)]
    return found


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    to_run = pins(project["dependencies"] + extras["test"])
    to_check = pins(extras["lint"] + extras["finetune"]) - to_run
    for name, lines in (("requirements.txt", to_run), (".ci/requirements.txt", to_check)):
        text = HEADER + "".join(f"{line}\n" for line in sorted(lines))
        if "--check" not in sys.argv:
            (ROOT / name).write_text(text)
        elif (ROOT / name).read_text() != text:
            sys.exit(f"{name} does not match pyproject.toml. Run `python .ci/pin.py`.")


if __name__ == "__main__":
    main()
