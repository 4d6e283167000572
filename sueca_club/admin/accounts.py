"""The admin pages for accounts and for clubs' staff."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from sueca_club.access.rights import Actor
from sueca_club.admin.base import ServiceAdmin, actor
from sueca_club.models import Membership, Role, User
from sueca_club.services.accounts import accounts


class AccountForm(UserChangeForm[User]):
    class Meta:
        labels = {"is_superuser": _("Owns the site")}
        help_texts = {
            "is_active": _("An account that is switched off can neither sign in nor use its tokens."),
            "is_superuser": _("Can open these pages, and do everything in every club."),
        }

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.named(username) not in (None, self.instance):
            raise ValidationError(_("There is already an account with that username."))
        return username


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    """Edits accounts. An account can be switched off but never deleted, because the log refers to it."""

    form = AccountForm
    list_display = ("username", "is_active", "owns_site", "last_login")
    list_filter = ("is_active",)
    fieldsets = ((None, {"fields": ("username", "password", "email", "is_active", "is_superuser")}),)

    @admin.display(description=_("owns the site"), boolean=True, ordering="is_superuser")
    def owns_site(self, user: User) -> bool:
        return user.is_superuser

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        # Only another owner can take these away, so the site always keeps an owner.
        return ("is_active", "is_superuser") if obj == request.user else ()

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change:
            obj.is_staff = obj.is_superuser
            obj.save()
        else:
            password = form.cleaned_data["password1"] if obj.has_usable_password() else None
            obj.pk = accounts.create_account(obj.username, password).pk

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False


@admin.register(Membership)
class MembershipAdmin(ServiceAdmin[Membership]):
    list_display = ("user", "club", "role")
    list_filter = ("club", "role")
    ordering = ("club__name", "user__username")
    autocomplete_fields = ("user", "club")

    def get_readonly_fields(self, request: HttpRequest, obj: Membership | None = None) -> tuple[str, ...]:
        return ("club", "user") if obj else ()

    def write(self, by: Actor, record: Membership, *, exists: bool) -> Membership:
        return accounts.add_staff(record.club_id, by, record.user.username, Role(record.role))

    def has_delete_permission(self, request: HttpRequest, obj: Membership | None = None) -> bool:
        return actor(request).owns_site

    def delete_model(self, request: HttpRequest, obj: Membership) -> None:
        accounts.set_role(obj.club_id, obj.user_id, actor(request), None)
