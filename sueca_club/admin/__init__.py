"""Django's admin, for the site's owner. It changes a club's records only through the services."""

from django.contrib import admin
from django.contrib.auth.models import Group
from django.utils.translation import gettext_lazy as _

from sueca_club.admin import accounts, clubs, rubbers

__all__ = ["accounts", "clubs", "rubbers"]

admin.site.site_header = admin.site.site_title = "Sueca Club"
admin.site.index_title = _("Site administration")
# Rights come from roles in clubs, so Django's groups would only mislead.
admin.site.unregister(Group)
