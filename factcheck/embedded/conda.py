"""Installs programs from conda-forge into the download cache, root or not, with no conda on the machine."""

import asyncio
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from factcheck.embedded.console import say
from factcheck.environment import PACKAGE, SetupError


def install(cache: Path, name: str, specs: Sequence[str]) -> Path:
    """The folder of executables that `specs` provide. Only the first call downloads anything."""
    # Programs hold their own path, so a cache that has moved gets a new prefix, as do new specs.
    identity = hashlib.sha256(repr((str(cache), sorted(specs))).encode()).hexdigest()[:8]
    prefix = cache / f"{name}-{identity}"
    stamp = prefix / ".installed"
    if stamp.exists():
        return prefix / "bin"
    _make_readable_folder(cache)
    with (cache / f"{name}.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            # In a process of its own, because py-rattler sometimes crashes the interpreter on the way out.
            command = [sys.executable, "-m", __name__, str(prefix), *specs]
            if subprocess.run(command, cwd=PACKAGE.parent, umask=0o022, stdout=sys.__stderr__).returncode:
                raise SetupError(f"Could not install {', '.join(specs)} from conda-forge. Check the network and retry.")
            stamp.touch()
    return prefix / "bin"


def _make_readable_folder(path: Path) -> None:
    try:
        for folder in reversed([path, *path.parents]):
            if not folder.exists():
                folder.mkdir(exist_ok=True)
                folder.chmod(0o755)
    except OSError as error:
        raise SetupError(f"Cannot make {path}: {error.strerror}. Set FACTCHECK_CACHE to a folder of yours.") from None
    if not os.access(path, os.W_OK):
        raise SetupError(f"Cannot write to {path}. Set FACTCHECK_CACHE to a folder of yours.")


async def _solve_and_link(prefix: Path, specs: Sequence[str]) -> None:
    import rattler

    downloads = prefix.with_name(f"{prefix.name}.downloads")
    say(f"Looking up {', '.join(specs)} on conda-forge")
    gateway = rattler.Gateway(cache_dir=downloads / "index")
    records = await rattler.solve(["conda-forge"], specs, gateway, virtual_packages=rattler.VirtualPackage.detect())
    size = sum(record.size or 0 for record in records)
    say(f"Downloading {len(records)} packages ({size / 1e6:,.0f} MB) to {prefix}")
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=sys.stderr.isatty())
    shutil.rmtree(downloads)


if __name__ == "__main__":
    try:
        asyncio.run(_solve_and_link(Path(sys.argv[1]), sys.argv[2:]))
    except KeyboardInterrupt:
        os._exit(130)
    except Exception as error:
        say(str(error))
        os._exit(1)
    os._exit(0)
