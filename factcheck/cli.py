"""The `factcheck` command: Django's management commands, with the database running when they need it."""

import os
import signal
import sys
from contextlib import ExitStack

import django
from django.core.management import call_command, execute_from_command_line, find_commands

from factcheck import environment
from factcheck.embedded import instance
from factcheck.embedded.console import say
from factcheck.environment import SetupError

OWN_COMMANDS_WITHOUT_DATABASE = {"build_snopes_cg", "evaluate", "finetune", "score", "train"}
LIBRARY_COMMANDS_WITH_DATABASE = {
    *("axes_list_attempts", "axes_reset", "axes_reset_username", "changepassword", "clearsessions", "createsuperuser"),
    *("dbshell", "dumpdata", "flush", "loaddata", "migrate", "runserver", "shell", "showmigrations", "sqlmigrate"),
}
COMMANDS_THAT_MIND_THE_SCHEMA = {"migrate", "restore", "showmigrations", "sqlmigrate"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    command, *arguments = sys.argv[1:] or ["up"]
    try:
        environment.load_env_file()
        _manage(command, arguments)
    except SetupError as error:
        say(str(error))
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def needs_database(command: str, arguments: list[str]) -> bool:
    if {"-h", "--help"} & set(arguments):
        return False
    own = set(find_commands(str(environment.PACKAGE / "management"))) - OWN_COMMANDS_WITHOUT_DATABASE
    return command in own | LIBRARY_COMMANDS_WITH_DATABASE or "--desk" in arguments


def _manage(command: str, arguments: list[str]) -> None:
    with ExitStack() as stack:
        if owner := instance.running_owner(environment.home()):
            owner.share_settings()
        if needs_database(command, arguments) and not (
            environment.text("DATABASE_URL") and environment.text("REDIS_URL")
        ):
            try:
                held = stack.enter_context(instance.hold(command))
            except instance.AlreadyUpError as running:
                running.owner.share_settings()
            else:
                if "DATABASE_URL" in held.settings and command not in COMMANDS_THAT_MIND_THE_SCHEMA:
                    django.setup()
                    call_command("migrate", verbosity=0, skip_checks=True)
        execute_from_command_line(["factcheck", command, *arguments])
