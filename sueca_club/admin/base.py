"""The base class for admin pages that save through a service."""

from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from sueca_club.access.rights import Actor
from sueca_club.exceptions import Refusal
from sueca_club.models import User

M = TypeVar("M", bound=Model)


def actor(request: HttpRequest) -> Actor:
    return Actor(cast(User, request.user))


class ServiceAdmin(admin.ModelAdmin[M]):
    """Saves a record by calling a service in `write`. A refusal is shown as an error on the form."""

    actions = None

    def write(self, by: Actor, record: M, *, exists: bool) -> M:
        raise NotImplementedError

    def get_form(
        self, request: HttpRequest, obj: M | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        write = self.write

        class Form(super().get_form(request, obj, change, **kwargs)):  # type: ignore[misc]
            def _post_clean(self) -> None:
                super()._post_clean()
                if self.errors:
                    return
                # Call the service and roll back, so that its refusal can be shown on the form.
                with transaction.atomic():
                    try:
                        write(actor(request), self.instance, exists=change)
                    except Refusal as refusal:
                        field = refusal.field if refusal.field in self.fields else None
                        self.add_error(field, refusal.detail)
                    transaction.set_rollback(True)

        return Form

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        obj.pk = self.write(actor(request), obj, exists=change).pk

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return redirect(request.path)

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False
