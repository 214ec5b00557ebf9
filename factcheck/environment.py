"""Reads settings from the environment and `.env`, and refuses a bad value with a message that names it."""

import os
import secrets
import tempfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit
from zoneinfo import ZoneInfo

import environ

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

FLAGS = {"1": True, "true": True, "yes": True, "on": True, "0": False, "false": False, "no": False, "off": False}


class SetupError(Exception):
    """Something that whoever runs the desk can fix. The message says how, and is shown without a traceback."""


def load_env_file() -> None:
    """Add the settings of `.env` to the environment, which wins where both have a value."""
    named = text("FACTCHECK_ENV_FILE")
    if named and not Path(named).exists():
        raise SetupError(f"FACTCHECK_ENV_FILE names {named}, which does not exist.")
    candidates = [Path(named)] if named else [Path(".env"), ASSETS / ".env"]
    for path in candidates:
        if os.access(path, os.R_OK) and path.is_file():
            environ.Env.read_env(path, encoding="utf-8-sig")
            return


def text(name: str, default: str = "") -> str:
    """An empty value counts as unset, because that is how Docker Compose passes a setting that nobody made."""
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, minimum: int = 1) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and int(value) >= minimum):
        raise SetupError(f"{name} must be a whole number, {minimum} or more, not {value!r}.")
    return int(value)


def choice(name: str, default: str, options: Collection[str]) -> str:
    value = text(name, default).lower()
    if value not in options:
        raise SetupError(f"{name} must be one of {', '.join(options)}, not {value!r}.")
    return value


def flag(name: str) -> bool | None:
    return FLAGS[choice(name, "", FLAGS)] if text(name) else None


def url(name: str, schemes: Collection[str], default: str = "") -> str:
    """The message leaves the value out, since an address can hold a password."""
    value = text(name, default)
    if value and not _is_url(value, schemes):
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise SetupError(
            f"{name} must be a valid address that starts with {starts}. Percent-encode any / # or ? in a password."
        )
    return value


def _is_url(value: str, schemes: Collection[str]) -> bool:
    try:
        parts = urlsplit(value)
        if parts.scheme in ("http", "https") and not parts.hostname:
            return False
        return parts.scheme in schemes and parts.port != 0
    except ValueError:
        return False


def port() -> int:
    value = number("FACTCHECK_PORT", 8000)
    if value > 65535:
        raise SetupError(f"FACTCHECK_PORT must be a port between 1 and 65535, not {value}.")
    return value


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise SetupError(f"{name} must be a time zone such as Europe/Lisbon, not {value!r}.") from None
    return value


def llm_mode(otherwise: str) -> str:
    """Either what is asked for outright, or "hosted" when a server is configured."""
    # A key alone is not enough: it may be in the shell for another program, and claims must not leave by accident.
    hosted = text("OPENAI_BASE_URL") or text("FACTCHECK_LLM_MODEL")
    return choice("FACTCHECK_LLM_MODE", "hosted" if hosted else otherwise, ("hosted", "local", "off"))


def has_server_addresses() -> bool:
    return bool(text("DATABASE_URL") and text("REDIS_URL"))


def broker_url(redis_url: str) -> str:
    """Celery's spelling of a redis-py address."""
    parts = urlsplit(redis_url)
    if parts.scheme != "unix":
        return redis_url
    query = urlencode([("virtual_host" if key == "db" else key, value) for key, value in parse_qsl(parts.query)])
    return f"redis+socket://{parts.netloc}{parts.path}{'?' if query else ''}{query}"


def home() -> Path:
    """The folder for all of one instance's state."""
    return _folder("FACTCHECK_HOME", text("XDG_DATA_HOME", "~/.local/share"))


def cache() -> Path:
    """The folder for downloads, which instances share. Root's lies where the database's own user can read it."""
    return _folder("FACTCHECK_CACHE", "/var/cache" if os.geteuid() == 0 else text("XDG_CACHE_HOME", "~/.cache"))


def _folder(name: str, default_parent: str) -> Path:
    return Path(text(name, f"{default_parent}/factcheck-desk")).expanduser().resolve()


def make_home() -> Path:
    path = home()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"Cannot make {path}: {error.strerror}. Set FACTCHECK_HOME to a folder of yours.") from None
    if not os.access(path, os.W_OK | os.X_OK):
        raise SetupError(f"Cannot write to {path}. Run as its owner, or set FACTCHECK_HOME to a folder of yours.")
    return path


def stored_secret(name: str) -> Path:
    """A file in the instance's folder that holds a random secret, made on first use and readable only by its owner."""
    path = make_home() / name
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            # Linking fails if another process got there first, so all of them end up with the same secret.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path
