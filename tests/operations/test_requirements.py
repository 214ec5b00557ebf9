import re
import tomllib
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from factcheck.environment import ASSETS

PROJECT = tomllib.loads((ASSETS / "pyproject.toml").read_text())["project"]
NEEDED = [Requirement(line) for line in PROJECT["dependencies"]]
# openpyxl guards against XML bombs when it finds this installed.
USED_BY_LIBRARIES = {"defusedxml"}


def test_requirements_txt_pins_what_pyproject_asks_for():
    pins = dict(line.split("==") for line in (ASSETS / "requirements.txt").read_text().splitlines()[1:])
    for requirement in NEEDED + [Requirement(line) for line in PROJECT["optional-dependencies"]["test"]]:
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_every_dependency_is_used():
    files = [path for package in ("detectors", "factcheck", "worker") for path in (ASSETS / package).rglob("*.py")]
    # Imported, or named in a string as Django's settings do.
    mentioned = set(re.findall(r'(?:import |from |")(\w+)', "".join(path.read_text() for path in files)))
    providers = metadata.packages_distributions()
    used = {canonicalize_name(name) for module in mentioned for name in providers.get(module, [])}
    assert {canonicalize_name(requirement.name) for requirement in NEEDED} - used == USED_BY_LIBRARIES
