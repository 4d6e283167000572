"""Template tags that warn on any desk page that the disk is full, or that backups are failing."""

from typing import Any

from django import template

from sueca_club.access.rights import Actor
from sueca_club.backups import automatic
from sueca_club.models import User
from sueca_club.queries import disk

register = template.Library()
register.simple_tag(disk.is_full, name="disk_is_full")


@register.inclusion_tag("desk/parts/backup_warning.html", takes_context=True)
def backup_warning(context: template.Context) -> dict[str, Any]:
    user = context.get("user")
    return {"backups": automatic.status(Actor(user))} if isinstance(user, User) and user.is_superuser else {}
