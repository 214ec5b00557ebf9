from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.forms.models import model_to_dict

from factcheck.models import AuditEntry, Role, User
from factcheck.models.integrations import Scope
from factcheck.services import tokens
from tests.support.desk import person

pytestmark = pytest.mark.django_db


def run(*arguments):
    call_command("token", *arguments, stdout=(output := StringIO()))
    return output.getvalue().splitlines()[-1]


def test_the_command_makes_a_moderator_and_stores_no_secret():
    secret = run("cms")

    token = tokens.authenticate(secret)
    assert (token.user.role, token.user.has_usable_password()) == (Role.MODERATOR, False)
    assert (token.scopes, token.expires_at) == (Scope.values, None)
    assert secret not in str([model_to_dict(token), token.sha256, list(AuditEntry.objects.values())])


def test_the_command_keeps_an_existing_role_and_takes_scopes_and_an_expiry():
    person(Role.ADMIN, username="Ada")

    token = tokens.authenticate(run("ada", "--scope=read", "--days=7"))

    assert (token.user.role, token.scopes, User.objects.count()) == (Role.ADMIN, ["read"], 1)
    assert round((token.expires_at - token.created_at).total_seconds() / 3600) == 7 * 24


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["two words"], "username"), ([""], "username"), (["gone"], "deactivated"), (["new", "--name="], "name")],
)
def test_the_command_says_why_it_made_no_token(arguments, words):
    person(username="gone", is_active=False)

    with pytest.raises(CommandError, match=words):
        run(*arguments)

    assert User.objects.count() == 1
