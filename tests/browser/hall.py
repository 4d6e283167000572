"""An evening set up through REST, and the phones at its tables."""

import json
from urllib.request import Request

from playwright.sync_api import expect

from tests.processes import direct
from tests.runtime.programs import command, token_from

# Not localhost, which a browser would trust as it does https. Phones in a hall get no such trust.
HALL = "hall.test"


class Evening:
    """Pair 3 is "P3 & Q3", and round 1 seats the pairs in order."""

    def __init__(self, site, pairs=2, confirmed_by="nobody", **stage):
        self.site = site
        made = command(site.log.parent, "create_club", "Hall", "--slug", "hall", "--organiser", "olga")
        self.token = token_from(made)
        data = {"name": "Cup", "confirmed_by": confirmed_by, "stages": [{"rounds": 2, **stage}]}
        self.tournament = self.call("POST", "clubs/hall/tournaments/", data)
        self.stage = f"stages/{self.tournament['stages'][0]['id']}/"
        self.entries = [
            self.call("POST", f"tournaments/{self.tournament['id']}/entries/", {"players": self.names(n)})
            for n in range(1, pairs + 1)
        ]
        ids = [entry["id"] for entry in self.entries]
        tables = list(zip(ids[::2], ids[1::2], strict=True))
        round_ = self.call("POST", f"{self.stage}rounds/", {"number": 1, "publish": True, "tables": tables})
        self.matches = [f"matches/{match['id']}/" for match in round_["matches"]]
        self.match = self.matches[0]

    @staticmethod
    def names(number):
        return [{"name": f"P{number}"}, {"name": f"Q{number}"}]

    def call(self, method, path, body=None, key=None):
        """As the organiser, or as the pair whose key is given."""
        caller = f"Entry {key}" if key else f"Token {self.token}"
        headers = {"Authorization": caller, "Content-Type": "application/json"}
        request = Request(
            f"{self.site.url}/api/v1/{path}", json.dumps(body or {}).encode(), headers, method=method
        )
        with direct.open(request) as reply:
            return json.loads(reply.read() or "null")

    def sheet(self):
        return self.call("GET", self.match)

    def hands(self):
        return [hand for rubber in self.sheet()["rubbers"] for hand in rubber["hands"]]

    def points(self):
        return [hand["points_a"] for hand in self.hands()]

    def link(self, key, host=HALL):
        return f"{self.site.url.replace('127.0.0.1', host)}/pad/#{key}"

    def scan(self, page, pair):
        pad = Pad(page).open(self.link(self.entries[pair - 1]["key"]))
        assert page.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
        return pad.start()


class Pad:
    def __init__(self, page):
        self.page = page

    def open(self, link):
        self.page.clock.install()
        self.page.goto(link)
        return self

    def start(self):
        return self.tap("Keep score on this phone")

    def tap(self, name):
        if not name.isdigit():
            self.later()
        self.page.get_by_role("button", name=name, exact=True).click()
        return self

    def later(self):
        """A second on, so that the next tap is not a double tap."""
        self.page.clock.fast_forward(1000)
        return self

    def made(self, who, points):
        self.tap("Points")
        for digit in str(points):
            self.tap(digit)
        return self.tap(f"{who} made {points}")

    def send_final(self, we, they):
        self.page.get_by_text("Send only the final score").click()
        self.page.get_by_label("Games: We").fill(str(we))
        self.page.get_by_label("Games: They").fill(str(they))
        return self.tap("Send").tap("Yes, that is right")

    def offers(self, *names):
        """These are all the buttons of the sections about a result or a difference."""
        expect(self.page.locator(":is(#stuck, #dispute, #last) button:visible")).to_have_text(list(names))
        return self

    def shows(self, we, they):
        expect(self.page.locator("#we-figure, #they-figure")).to_have_text([str(we), str(they)])
        return self

    def says(self, text):
        expect(self.page.get_by_text(text)).to_be_visible()
        return self

    def has_sent(self):
        return self.says("Everything is sent.")

    def offline(self, offline=True):
        self.page.context.set_offline(offline)
        return self
