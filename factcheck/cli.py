"""The `factcheck` command: Django's management commands, with the database running when they need it."""

import os
import signal
import sys
from contextlib import ExitStack

import django
from django.core.management import CommandError, call_command, execute_from_command_line, find_commands
from django.core.management import load_command_class as load_command
from django.db import OperationalError, ProgrammingError
from psycopg.errors import UndefinedColumn, UndefinedTable

from factcheck import __version__, environment
from factcheck.embedded import instance
from factcheck.embedded.roles import serve
from factcheck.embedded.up import up
from factcheck.environment import SetupError

OWN_COMMANDS_WITHOUT_DATABASE = {"build_snopes_cg", "evaluate", "finetune", "score", "train"}
LIBRARY_COMMANDS_WITH_DATABASE = {
    *("axes_list_attempts", "axes_reset", "axes_reset_username", "changepassword", "clearsessions", "createsuperuser"),
    *("dbshell", "dumpdata", "flush", "loaddata", "migrate", "runserver", "shell", "showmigrations", "sqlmigrate"),
}
COMMANDS_THAT_MIND_THE_SCHEMA = {"backup", "migrate", "restore", "showmigrations", "sqlmigrate"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
    # Unwinding stops the embedded servers, which the default action for SIGTERM would skip.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        environment.load_env_file()
        _dispatch(sys.argv[1:])
    except (SetupError, CommandError) as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database did not answer: {error}\nCheck DATABASE_URL, and that the server is running.")
    except ProgrammingError as error:
        if not isinstance(error.__cause__, UndefinedTable | UndefinedColumn):
            raise
        sys.exit("The database has not been set up for this release. Run `migrate` first.")
    except KeyboardInterrupt:
        sys.exit(130)


def test(arguments: list[str]) -> None:
    """Runs the tests, on throw-away services. Arguments go to pytest."""
    if not (environment.ASSETS / "tests").is_dir():
        raise SetupError("The tests are not part of the installed package. Run `./run test` in a checkout.")
    del os.environ["DJANGO_SETTINGS_MODULE"]
    os.chdir(environment.ASSETS)
    os.execv(sys.executable, [sys.executable, "-m", "pytest", *arguments])


# These come before Django: they decide what its settings will be.
LAUNCHERS = {"up": up, "serve": serve, "test": test}


def _dispatch(words: list[str]) -> None:
    match words:
        case ["help" | "--help" | "-h"]:
            _print_help()
        case ["version" | "--version"]:
            print(__version__)
        case ["help", name] if name in LAUNCHERS:
            LAUNCHERS[name](["--help"])
        case [name, *arguments] if name in LAUNCHERS:
            LAUNCHERS[name](arguments)
        case [name, *arguments] if not name.startswith("-"):
            _manage(name, arguments)
        case _:
            up(words)


def _own_commands() -> set[str]:
    return set(find_commands(str(environment.PACKAGE / "management")))


def _print_help() -> None:
    django.setup()
    summaries = {name: str(launcher.__doc__) for name, launcher in LAUNCHERS.items()}
    summaries |= {name: load_command("factcheck", name).help for name in sorted(_own_commands())}
    print("Usage: factcheck [COMMAND] [OPTIONS]. With no command, `up`.\n")
    for name, summary in summaries.items():
        print(f"  {name:<18}{summary.split('. ')[0].rstrip('.')}")
    print("\n`COMMAND --help` says more. Django's own commands work too: `help --commands` lists them.")


def needs_database(command: str, arguments: list[str]) -> bool:
    if {"-h", "--help"} & set(arguments):
        return False
    with_database = (_own_commands() - OWN_COMMANDS_WITHOUT_DATABASE) | LIBRARY_COMMANDS_WITH_DATABASE
    return command in with_database or "--desk" in arguments


def _manage(command: str, arguments: list[str]) -> None:
    with ExitStack() as stack:
        if owner := instance.running_owner(environment.home()):
            owner.share_settings()
        if needs_database(command, arguments) and not environment.has_server_addresses():
            _start_servers(command, stack)
        execute_from_command_line(["factcheck", command, *arguments])


def _start_servers(command: str, stack: ExitStack) -> None:
    try:
        held = stack.enter_context(instance.hold(command))
    except instance.AlreadyUpError as running:
        running.owner.share_settings()
        return
    # An external database is migrated only when asked: other machines may still run the release before.
    if "postgres" in held.servers and command not in COMMANDS_THAT_MIND_THE_SCHEMA:
        django.setup()
        call_command("migrate", verbosity=0)
