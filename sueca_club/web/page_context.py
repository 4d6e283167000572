"""What every page shares: who is looking, at which club, and how a refusal reaches them."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseNotAllowed,
    HttpResponseNotModified,
    JsonResponse,
)
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django_htmx.http import HttpResponseClientRefresh

from engine.errors import RuleError
from sueca_club.access.rate_limits import count_request
from sueca_club.access.rights import VISITOR, Actor, find
from sueca_club.exceptions import NotSignedIn, Refusal
from sueca_club.models import Club, Role, User
from sueca_club.models.ownership import club_of
from sueca_club.wording.club_words import using_words_of
from sueca_club.wording.errors import refusal_for

F = TypeVar("F", bound=forms.Form)
View = Callable[..., HttpResponse]

PAGE_SIZE = 100


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    by: Actor
    club: Club | None = None

    @property
    def is_htmx(self) -> bool:
        return "HX-Request" in self.request.headers

    @property
    def etag_seen(self) -> str | None:
        """What a poll says that it has already."""
        return self.request.META.get("HTTP_IF_NONE_MATCH")

    def can(self, role: Role) -> bool:
        return self.club is not None and self.by.has(role, self.club.pk)

    def context(self, **context: Any) -> dict[str, Any]:
        return {"club": self.club, "is": {role.value: self.can(role) for role in Role}, **context}

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        return render(self.request, template, self.context(**context), status=status)

    def live(self, version: str, template: str, context: Callable[[], dict[str, Any]]) -> HttpResponse:
        """A page that polls itself. A poll that has seen this version is answered without building it."""
        etag = etag_of(version)
        if self.etag_seen == etag:
            return HttpResponseNotModified()
        return self.render(template, poll_headers=json.dumps({"If-None-Match": etag}), **context())

    def page_of(self, rows: QuerySet[Any], size: int = PAGE_SIZE) -> Page[Any]:
        return Paginator(rows, size).get_page(self.request.GET.get("page"))

    def asked(self, action: str) -> bool:
        """Whether this is a post from the form or button of that name."""
        return self.request.method == "POST" and self.request.POST.get("do") == action

    def form(self, kind: Callable[..., F], action: str = "save", **options: Any) -> F:
        return kind(self.request.POST if self.asked(action) else None, **options)

    def pressed(self, kind: Callable[..., forms.Form], action: str) -> dict[str, Any] | None:
        """The values of a button that nobody types into, so that there is no form to show a refusal on."""
        form = self.form(kind, action)
        return form.cleaned_data if form.is_bound and form.is_valid() else None

    def submit(
        self, form: forms.Form, write: Callable[[dict[str, Any]], HttpResponse]
    ) -> HttpResponse | None:
        """Write a valid form. A refusal lands on the form, which keeps what was typed."""
        if not (form.is_bound and form.is_valid()):
            return None
        try:
            return write(form.cleaned_data)
        except (RuleError, Refusal) as error:
            refusal = refusal_for(error)
            if refusal.status not in (400, 409):
                raise
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.detail)
            return None

    def done(self, message: str = "", to: str | None = None, *args: object) -> HttpResponse:
        if message:
            messages.success(self.request, message)
        return redirect(to, *args) if to else redirect(self.request.get_full_path())

    def back(self, message: str = "") -> HttpResponse:
        if message:
            messages.success(self.request, message)
        before = self.request.headers.get("Referer", "")
        return redirect(
            before if url_has_allowed_host_and_scheme(before, self.request.get_host()) else "desk"
        )


def mark_acted(response: HttpResponse, *, acted: bool) -> HttpResponse:
    """Say whether a form was acted on, where its answer does not show it. See `has_acted`."""
    response.acted = acted  # type: ignore[attr-defined]
    return response


def has_acted(response: HttpResponse) -> bool:
    """Whether the form that this answers changed anything. One that did ends in a redirect, as a rule."""
    return getattr(response, "acted", response.status_code == 302)


def etag_of(version: str) -> str:
    return f'"{version}.{get_language()}"'


def page(
    model: type[Model] | None = None,
    role: Role | None = None,
    *,
    methods: Sequence[str] = ("GET", "HEAD", "POST"),
) -> Callable[[View], View]:
    """Look a record up by the address's `pk` or `slug`, and call the view with a Visit and that record."""

    def decorate(view: View) -> View:
        @wraps(view)
        def serve(request: HttpRequest, **address: Any) -> HttpResponse:
            if request.method not in methods:
                return _wrong_method(request, methods)
            visit = Visit(request, Actor(request.user) if isinstance(request.user, User) else VISITOR)
            try:
                count_request(visit.by, request.META.get("REMOTE_ADDR", ""), request.method)
                if model is None:
                    response = view(visit, **address)
                else:
                    lookup = {name: address.pop(name) for name in _LOOKUPS if name in address}
                    record = find(model, visit.by, role, **lookup)
                    club = club_of(record)
                    visit = Visit(request, visit.by, club)
                    with using_words_of(club):
                        response = view(visit, record, **address)
            except (RuleError, Refusal) as error:
                response = refuse(visit, refusal_for(error))
            # Every page shows scores or rights as they are now, so Back must not bring an old one.
            add_never_cache_headers(response)
            return response

        return serve

    return decorate


def _wrong_method(request: HttpRequest, methods: Sequence[str]) -> HttpResponse:
    # Back or a reload onto a button's preview asks for the button's address as a page.
    if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
        return redirect("desk")
    return HttpResponseNotAllowed(methods)


def action(model: type[Model], role: Role = Role.ORGANISER) -> Callable[[View], View]:
    """A button. If it is refused, the reason shows on the page that it was on."""
    return page(model, role, methods=("POST",))


_LOOKUPS = ("pk", "slug", "stage", "number")


def refuse(visit: Visit, refusal: Refusal) -> HttpResponse:
    request = visit.request
    if visit.is_htmx and refusal.status != 429:
        # The whole page can say what a fragment cannot, such as that the session has ended.
        return HttpResponseClientRefresh()
    if isinstance(refusal, NotSignedIn):
        return mark_acted(
            redirect_to_login(request.get_full_path() if request.method == "GET" else ""), acted=False
        )
    if request.method == "POST" and refusal.status in (400, 409):
        messages.error(request, refusal.detail)
        return mark_acted(visit.back(), acted=False)
    response = Visit(request, visit.by).render(
        "refused.html",
        refusal.status,
        detail=refusal.detail,
        stage_of_missing_round=_stage_of_missing_round(request, refusal),
    )
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def report_failure(request: HttpRequest, failure: Refusal) -> HttpResponse:
    """Say why a request failed: as a page, or in JSON to the desk's till, which keeps what was typed."""
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"refusal": failure.detail}, status=failure.status)
    return render(request, "refused.html", {"detail": failure.detail}, status=failure.status)


def _stage_of_missing_round(request: HttpRequest, refusal: Refusal) -> int | None:
    """The stage to lead on to, if what was not found is one of its rounds at the desk."""
    route = request.resolver_match
    if refusal.status == 404 and route and route.url_name == "desk-round":
        return int(route.kwargs["stage"])
    return None
