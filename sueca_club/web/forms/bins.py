from django import forms
from django.utils.translation import gettext as _

from sueca_club.refusals import Invalid
from sueca_club.web.forms.base import Form, IdsField


class EmptyBinForm(Form):
    # What the page showed, so that nothing put in the bin since is deleted unseen.
    ids = IdsField()
    sure = forms.BooleanField()

    def agreed_ids(self) -> list[int]:
        if not self.is_valid():
            raise Invalid("not_sure", _("Tick the box to say that these can be deleted for good."))
        ids: list[int] = self.cleaned_data["ids"]
        return ids
