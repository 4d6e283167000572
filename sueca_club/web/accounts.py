"""One's own account."""

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from sueca_club.models import User
from sueca_club.refusals import NotSignedIn
from sueca_club.services import accounts
from sueca_club.web.forms.accounts import IdForm, TokenForm
from sueca_club.web.visits import Visit, page


def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("database unavailable", "text/plain", 503)
    return HttpResponse("ok", "text/plain")


def signed_in(visit: Visit) -> User:
    if visit.by.user is None:
        raise NotSignedIn
    return visit.by.user


@page()
def account(visit: Visit) -> HttpResponse:
    user = signed_in(visit)
    password = visit.form(lambda data: PasswordChangeForm(user, data, label_suffix=""), "password")
    token_form, revoke = visit.form(TokenForm, "token"), visit.form(IdForm, "revoke")
    if password.is_bound and password.is_valid():
        update_session_auth_hash(visit.request, password.save())
        return visit.done(_("Your password is changed."))
    if revoke.is_bound and revoke.is_valid():
        accounts.revoke_token(user, revoke.cleaned_data["id"])
        return visit.done(_("The token is revoked."))
    new_token = None
    if token_form.is_bound and token_form.is_valid():
        _row, new_token = accounts.issue_token(user, token_form.cleaned_data["name"])
    tokens = user.tokens.order_by("pk")
    return visit.render(
        "account/account.html", password=password, token_form=token_form, tokens=tokens, new_token=new_token
    )
