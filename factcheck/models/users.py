from typing import Any

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as BaseUserManager
from django.db import models


class Role(models.TextChoices):
    """Each role may do all that the ones above it may."""

    MODERATOR = "moderator"
    EDITOR = "editor"
    ADMIN = "admin"


class UserManager(BaseUserManager["User"]):
    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **extra_fields: Any
    ) -> "User":
        return super().create_superuser(username, email, password, **{**extra_fields, "role": Role.ADMIN})


class User(AbstractUser):
    role = models.CharField(max_length=20, choices=Role, default=Role.MODERATOR)

    objects = UserManager()  # type: ignore[misc]

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django's admin reads these flags; the role is the one source of truth.
        self.is_staff = self.is_superuser = self.role == Role.ADMIN
        if "role" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, "is_staff", "is_superuser"}
        super().save(*args, **kwargs)

    def has_role(self, role: Role) -> bool:
        return self.is_active and Role.values.index(self.role) >= Role.values.index(role)

    @property
    def is_editor(self) -> bool:
        return self.has_role(Role.EDITOR)

    @property
    def is_admin(self) -> bool:
        return self.has_role(Role.ADMIN)
