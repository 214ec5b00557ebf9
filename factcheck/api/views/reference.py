"""The API's description of itself, and its answer to a path that it does not have."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularAPIView
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import JSONRenderer

from factcheck.api import problems
from factcheck.api.gate import BearerToken


class Schema(SpectacularAPIView):
    """For a program with a token, and for a signed-in person's browser."""

    authentication_classes = [BearerToken, SessionAuthentication]
    permission_classes = [IsAuthenticated]
    throttle_classes = ()

    def finalize_response(self, request: Any, response: Any, *args: Any, **kwargs: Any) -> Any:
        response = super().finalize_response(request, response, *args, **kwargs)
        if getattr(response, "exception", False):
            response.accepted_renderer = JSONRenderer()
        return response


@csrf_exempt
@login_not_required
def not_found(request: HttpRequest) -> JsonResponse:
    hint = "/api/v1/docs/ lists those that it has." if request.path.endswith("/") else "Its paths end with a slash."
    problem = problems.describe(problems.Problem(404, f"The API has no such path. {hint}"))
    return JsonResponse(problem, status=404, content_type=problems.MEDIA_TYPE)
