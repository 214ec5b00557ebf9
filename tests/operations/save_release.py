"""Saves this release's sample desk in releases/, where every later release must be able to restore and open it.

python -m tests.operations.save_release
"""

import tempfile
from pathlib import Path

from factcheck import __version__
from tests.support.instance import Desk, wait_for
from tests.support.llm import LlmServer

LOAD_SAMPLES = "from factcheck.services import samples; samples.load(User.objects.get(username='admin'))"
DECIDE_SOME = """
from factcheck.services import reviews
admin = User.objects.get(username='admin')
for claim, slug in zip(Claim.objects.order_by('created_at'), ['true', 'false', 'misleading']):
    rating = Rating.objects.get(slug=slug)
    reviews.decide(admin, claim, rating, seen_version=0, run=claim.latest_run, explanation='A sample decision.')
"""


def main():
    target = Path(__file__).resolve().parent / "releases" / f"{__version__}.zip"
    with tempfile.TemporaryDirectory() as folder, LlmServer() as llm, Desk(Path(folder), llm) as desk:
        for script in (LOAD_SAMPLES, DECIDE_SOME):
            desk.run("shell", "-c", script)
            wait_for(lambda: not desk.sql("SELECT 1 FROM factcheck_job WHERE finished_at IS NULL"), 600, desk.log)
        target.parent.mkdir(exist_ok=True)
        target.unlink(missing_ok=True)
        print(desk.run("backup", target), end="")


if __name__ == "__main__":
    main()
