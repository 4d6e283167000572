from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from sueca_club.access import Actor
from sueca_club.admin.base import ServiceAdmin, actor
from sueca_club.models import Membership, Role, User
from sueca_club.services import accounts


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    """An account is switched off and never deleted, because the log names it."""

    list_display = ("username", "is_active", "is_superuser", "last_login")
    list_filter = ("is_active", "is_superuser")
    fieldsets = ((None, {"fields": ("username", "password", "email", "is_active", "is_superuser")}),)

    def save_model(self, request: HttpRequest, obj: User, form: object, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.save()

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False


@admin.register(Membership)
class MembershipAdmin(ServiceAdmin[Membership]):
    list_display = ("user", "club", "role")
    list_filter = ("club", "role")
    autocomplete_fields = ("user", "club")

    def get_readonly_fields(self, request: HttpRequest, obj: Membership | None = None) -> tuple[str, ...]:
        return ("club", "user") if obj else ()

    def write(self, by: Actor, record: Membership, *, exists: bool) -> Membership:
        return accounts.add_staff(record.club_id, by, record.user.username, Role(record.role))

    def has_delete_permission(self, request: HttpRequest, obj: Membership | None = None) -> bool:
        return actor(request).owns_site

    def delete_model(self, request: HttpRequest, obj: Membership) -> None:
        accounts.set_role(obj.club_id, obj.user_id, actor(request), None)
