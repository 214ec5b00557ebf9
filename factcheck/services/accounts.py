"""People's accounts, and the one-time links that let them in."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from factcheck.models import Role, User
from factcheck.services import audit
from factcheck.services.access import Conflict, require

FIRST_ADMIN = "admin"


class SignInTokens(PasswordResetTokenGenerator):
    """A token covers the time of the last sign-in, so using it spends it."""

    key_salt = "factcheck.sign-in"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        # Django drops the microseconds, which would let a link work twice within one second.
        return f"{user.pk}{user.password}{user.last_login}{timestamp}"


sign_in_tokens = SignInTokens()


def sign_in_link(user: User) -> str:
    return reverse("sign-in-link", args=[user.pk, sign_in_tokens.make_token(user)])


def first_admin_link() -> str:
    """A sign-in path for the oldest active admin, who is made, without a password, if there is none."""
    admin = User.objects.filter(role=Role.ADMIN, is_active=True).order_by("pk").first()
    if admin is None:
        name = FIRST_ADMIN
        while User.objects.filter(username=name).exists():
            name += "_"
        admin = User.objects.create_superuser(name)
    return sign_in_link(admin)


@transaction.atomic
def invite(actor: User, username: str, role: Role, *, name: str = "", email: str = "") -> User:
    """Makes an account without a password; `password_link` lets its owner choose one."""
    require(actor, Role.ADMIN)
    if User.objects.filter(username__iexact=username).exists():
        raise ValidationError({"username": f"The user name “{username}” is taken."})
    user = User(username=username, role=role, first_name=name, email=email)
    user.set_unusable_password()
    user.full_clean()
    user.save()
    audit.record(actor, "user_invited", f"invited {username} as {role.value}")
    return user


def password_link(actor: User, user: User) -> str:
    require(actor, Role.ADMIN)
    audit.record(actor, "password_link_made", f"made a password link for {user.username}")
    encoded_id = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("password_reset_confirm", args=[encoded_id, default_token_generator.make_token(user)])


@transaction.atomic
def set_access(actor: User, user: User, role: Role, *, is_active: bool) -> None:
    require(actor, Role.ADMIN)
    # Locked, so that two admins cannot demote each other at once.
    admins = list(User.objects.select_for_update(no_key=True).filter(role=Role.ADMIN, is_active=True).order_by("pk"))
    if admins == [user] and not (role == Role.ADMIN and is_active):
        raise Conflict("The desk needs at least one active admin.")
    user.role, user.is_active = role, is_active
    user.save(update_fields=["role", "is_active"])
    audit.record(actor, "access_changed", f"made {user.username} {role.value if is_active else 'inactive'}")
