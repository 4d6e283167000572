"""Reading pages and sending their forms, as a browser without scripts would."""

from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags

from sueca_club.models import Match


def text(reply):
    return " ".join(unescape(strip_tags(reply.content.decode().replace("><", "> <"))).split())


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.fields, self.select = [], {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.fields = {}
            self.forms.append(self.fields)
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and self.select and ("selected" in attrs or self.select not in self.fields):
            self.fields[self.select] = attrs["value"]
        elif tag == "input" and "name" in attrs:
            if attrs.get("type") not in ("checkbox", "radio"):
                self.fields[attrs["name"]] = attrs.get("value", "")
            elif "checked" in attrs:
                self.fields[attrs["name"]] = attrs.get("value", "on")

    def handle_endtag(self, tag):
        if tag == "select":
            self.select = None


def forms_in(reply):
    parser = _Forms()
    parser.feed(reply.content.decode())
    return parser.forms


def form_in(reply, do="save"):
    return [form for form in forms_in(reply) if form.get("do") == do][-1]


def send(client, url, do="save", **typed):
    """Fill in a form of the page at this address, leaving its other fields as they came."""
    return client.post(url, {**form_in(client.get(url), do), **typed}, follow=True)


def agree(client, preview, answer="yes"):
    """Press the button of a page that says what would change."""
    assert "This is what would change" in text(preview)
    fields = next(form for form in forms_in(preview) if "csrfmiddlewaretoken" in form)
    return client.post(preview.request["PATH_INFO"], fields | {"confirmed": answer}, follow=True)


def table(stage, number, round_=1):
    return Match.objects.get(round__stage=stage, round__number=round_, table=number)


def slip(client, match, a, b):
    typed = {"revision": match.revision, "games1a": a, "games1b": b}
    return client.post(f"/desk/matches/{match.pk}/slip/", typed, follow=True)
