"""A browser without scripts, which can only press the buttons that a page offers."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.test import Client, TestCase

from sueca_club.models import User
from tests.web.pages import text

PREVIEW = "This is what would change"


@dataclass
class _Button:
    action: str | None
    # The form's own, which go on filling up after the button.
    fields: dict
    own: dict
    label: str = field(default="")


class _Buttons(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.buttons, self._action, self._fields, self._open = [], None, {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._action, self._fields = attrs.get("action"), {}
        elif tag == "input" and "name" in attrs:
            if attrs.get("type") not in ("checkbox", "radio"):
                self._fields.setdefault(attrs["name"], []).append(attrs.get("value", ""))
            elif "checked" in attrs:
                self._fields.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
        elif tag == "button":
            own = {attrs["name"]: attrs.get("value", "")} if "name" in attrs else {}
            self._open = _Button(attrs.get("formaction", self._action), self._fields, own)
            self.buttons.append(self._open)

    def handle_data(self, data):
        if self._open:
            self._open.label = " ".join(f"{self._open.label} {data}".split())

    def handle_endtag(self, tag):
        if tag == "button":
            self._open = None


class Page:
    def __init__(self, browser, reply):
        self._browser, self.path, self.status = browser, reply.request["PATH_INFO"], reply.status_code
        self.html, self.text = reply.content.decode(), text(reply)
        self._buttons = _Buttons(self.html).buttons

    @property
    def labels(self):
        return [button.label for button in self._buttons]

    def press(self, label, to=None, **typed):
        """Press the first button with this label or, with `to`, the one that posts to that address."""
        found = [one for one in self._buttons if one.label == label and to in (None, one.action)]
        assert found, f"No “{label}” among {self.labels}: {self.text}"
        button = found[0]
        return self._browser.post(button.action or self.path, button.fields | button.own | typed, self.path)

    def agree(self, label="Make the change"):
        assert PREVIEW in self.text
        return self.press(label)


class Browser:
    def __init__(self, username=None):
        self.client = Client()
        if username:
            self.client.force_login(User.objects.get(username=username))

    def open(self, path, status=200):
        page = Page(self, self.client.get(path, follow=True))
        assert page.status == status, page.text
        return page

    def post(self, path, fields=None, came_from="/desk/"):
        with TestCase.captureOnCommitCallbacks(execute=True):
            reply = self.client.post(path, fields or {}, headers={"Referer": came_from})
        return Page(self, self.client.get(reply.url, follow=True) if reply.status_code == 302 else reply)

    def round(self, stage, number):
        return self.open(f"/desk/{stage.path}rounds/{number}/")

    def entry(self, entry):
        return self.open(f"/desk/entries/{entry}/")

    def match(self, match):
        return self.open(f"/desk/matches/{match['id']}/")

    def undo(self, event, action):
        """Press Undo on the latest line of this kind."""
        line = event.log(action)[-1]
        return self.open(f"/desk/{event.home}log/").press("Undo", f"/desk/log/{line['id']}/undo/")
