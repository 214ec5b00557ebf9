"""Builds the wheel, installs it outside the checkout, and runs the main job on it. CI runs this after the tests.

python -m tests.operations.wheel EMPTY_FOLDER [--from SOURCE]
"""

import argparse
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx2

from factcheck.environment import ASSETS
from tests.support.instance import Desk
from tests.support.llm import RATIONALE, LlmServer
from tests.support.pages import PageServer

STORY = "Engineers inspected the Elmford dam on Monday and found it sound. The dam has not failed, the city said. " * 5


def install(folder, source):
    """The `factcheck` command of a new environment."""
    target = folder / "venv"
    venv.create(target, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", target / "bin/python", "install", "--quiet"]
    if source:
        subprocess.run([*pip, "--constraint", ASSETS / "requirements.txt", source], check=True)
    else:
        subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ASSETS], check=True)
        subprocess.run([*pip, "--no-deps", *folder.glob("*.whl")], check=True)
        # The dependencies are borrowed from this environment, which saves installing 2 GB a second time.
        packages = Path(sysconfig.get_path("purelib", vars={"base": target}))
        (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return (str(target / "bin/factcheck"),)


def check_main_job(desk, pages):
    claim = desk.api.finished(desk.api.submit("The Elmford dam failed.", [{"url": pages.article("/a", "Dam", STORY)}]))
    assert claim["status"] == "done", claim
    assert 0 <= claim["evidence"][0]["credibility"] <= 1
    assert claim["roe_fnd"]["rationale"] == RATIONALE


def check_styles_and_scripts(desk):
    with httpx2.Client(base_url=desk.url, follow_redirects=True, trust_env=False) as client:
        files = re.findall(r'"(/static/[^"]+)"', client.get("/").raise_for_status().text)
        assert any(".css" in path for path in files)
        for path in files:
            assert client.get(path, follow_redirects=False).status_code == 200, path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--from", dest="source", help="a wheel or git+file:// address, installed with all it needs")
    options = parser.parse_args()
    folder = options.folder.resolve()
    program = install(folder, options.source)
    with LlmServer() as llm, PageServer() as pages, Desk(folder, llm, program, PYTHONPATH="") as desk:
        check_main_job(desk, pages)
        check_styles_and_scripts(desk)
        assert desk.processes("web")[0].cwd().startswith(str(folder))
    print("The installed package runs the main job.")


if __name__ == "__main__":
    main()
