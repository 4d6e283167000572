"""`{% backup_warning %}`, which tells the site's owner on any desk page that backups are failing."""

from typing import Any

from django import template

from sueca_club.access import Actor
from sueca_club.exchange.archives import automatic
from sueca_club.models import User

register = template.Library()


@register.inclusion_tag("desk/parts/backup_warning.html", takes_context=True)
def backup_warning(context: template.Context) -> dict[str, Any]:
    user = context.get("user")
    return {"backups": automatic.status(Actor(user))} if isinstance(user, User) and user.is_superuser else {}
