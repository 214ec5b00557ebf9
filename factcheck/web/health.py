from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from factcheck.models import Claim


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """A claim is safe once it is in Postgres, so this asks nothing of Redis or the workers."""
    try:
        Claim.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "The database is not ready."}, status=503)
    return JsonResponse({"status": "ok"})
