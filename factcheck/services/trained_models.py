"""Which ECFEND model scores the desk's claims. Nothing here loads one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from factcheck.models import Role, User
from factcheck.models.trained_models import ModelFile, TrainedModel
from factcheck.services import audit
from factcheck.services.access import Conflict, require

SHIPPED = "the shipped model"


def listed() -> QuerySet[TrainedModel]:
    return TrainedModel.objects.defer("trained_on")


def live() -> TrainedModel | None:
    """None stands for the shipped model, here and below."""
    return listed().filter(is_live=True).first()


def can_activate(model: TrainedModel | None, current: TrainedModel | None) -> bool:
    """Going back is always open. Going forward needs figures against the model that would be replaced."""
    if model == current:
        return False
    return model is None or model.activated_at is not None or model.comparisons.filter(rival=current).exists()


@transaction.atomic
def activate(actor: User, model: TrainedModel | None) -> None:
    """Scoring workers change over before their next claim. Finished runs keep their scores."""
    require(actor, Role.ADMIN)
    with connection.cursor() as cursor:
        # The shipped model has no row to lock.
        cursor.execute(f"LOCK TABLE {TrainedModel._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")
    current = live()
    if model == current:
        raise Conflict("That model is live already.")
    if not can_activate(model, current):
        raise Conflict(f"{model} has not been measured beside {current or SHIPPED}. Run `add_model {model}` first.")
    TrainedModel.objects.filter(is_live=True).update(is_live=False)
    if model:
        TrainedModel.objects.filter(pk=model.pk).update(is_live=True, activated_at=timezone.now())
    audit.record(actor, "model_activated", f"put {model or SHIPPED} live in place of {current or SHIPPED}")


@transaction.atomic
def store(folder: Path, name: str, description: str, trained_on: set[str]) -> TrainedModel:
    """The same weights are stored once. What they are said to be trained on adds up."""
    model, created = TrainedModel.objects.get_or_create(name=name, defaults={"description": description})
    model.trained_on = sorted(trained_on.union(model.trained_on))
    model.save(update_fields=["trained_on"])
    if created:
        for path in sorted([*folder.glob("*.json"), *folder.glob("*.safetensors")]):
            ModelFile.objects.create(model=model, name=path.name, content=path.read_bytes())
        audit.record(None, "model_added", f"added the model {name}")
    return model


@contextmanager
def unpacked(model: TrainedModel | None) -> Iterator[Path | None]:
    """The model's folder, for as long as it takes to load it."""
    if model is None:
        yield None
        return
    with TemporaryDirectory(prefix="factcheck-model-") as folder:
        for file in model.files.all():
            (Path(folder) / Path(file.name).name).write_bytes(file.content)
        yield Path(folder)
