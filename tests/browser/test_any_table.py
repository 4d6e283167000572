"""Two phones and the desk do anything, in any order, on a bad network. The phones run the real pad.

No two hands are given the same card points, so a value on the sheet says which deal it came from. People
mistype, skip hands and change their minds, but they answer the pad's questions truthfully.
"""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from urllib.error import HTTPError

import pytest

from tests.browser.conftest import PHONE
from tests.browser.hall import Evening

TABLES, MAX_STEPS, STEPS_AFTER_A_RULING = 4, 80, 12
NETWORKS = {
    "up": 3,
    "down": 3,
    "loses the reply": 1,
    "loses the request": 1,
    "delays the request": 1,
    "overtaken": 1,
}
AT_A_PHONE = {
    "enter": 10,
    "undo": 2,
    "change_network": 5,
    "poll": 2,
    "decide": 2,
    "answer": 2,
    "judge_result": 2,
    "send_slip": 0.5,
    "reload": 0.5,
}
AT_THE_DESK = {"add": 1, "correct": 1, "strike": 0.5, "rule": 2, "end": 1, "reopen": 0.5}

SYNC = "import('/static/sueca/pad/sync.js').then(({ sync }) => sync())"
TAP = """async (selector) => {
    const button = document.querySelector(selector), dialog = document.getElementById("question");
    if (!button?.checkVisibility() || button.disabled) return false;
    const closed = dialog.open && new Promise((done) => { dialog.onclose = done; });
    button.click();
    await closed;
    return true;
}"""
SHOWN = """(selector) => [...document.querySelectorAll(selector)]
    .filter((one) => one.checkVisibility())
    .map((one) => one.closest("[data-objection]")?.dataset.objection ?? one.textContent)"""


class Phone:
    def __init__(self, page, side):
        self.page, self.side = page, side
        page.add_init_script(path=Path(__file__).with_name("flaky_network.js"))
        page.add_init_script(f"window.hasStream = {int(side == 'a')}")
        # Nothing then happens but what a step does, so that a seed always tells the same story.
        page.clock.install(time=0)
        page.clock.pause_at(60)

    def sit_down(self, link):
        self.deals_entered = set()
        # A new query loads the page afresh, which a new key alone does only a moment later.
        self.page.goto(link.replace("#", f"?{link[-8:]}#"))
        self.connect("up")
        self.sync()
        self.tap("#start")
        self.tap("[data-mode=points]")

    def connect(self, state):
        self.page.evaluate("(state) => network.set(state)", state)

    def sync(self):
        self.page.evaluate(SYNC)

    def tap(self, selector):
        return self.page.evaluate(TAP, selector)

    def shown(self, selector):
        return self.page.evaluate(SHOWN, selector)

    def own_points(self, points_a):
        return points_a if self.side == "a" else 120 - points_a

    def hands(self, selector):
        found = re.findall(r"and \d+: we (\d+)", " ".join(self.shown(selector)))
        return [self.own_points(int(points)) for points in found]


class Table:
    """One match: what was really played, what each person may do next, and what must hold after it."""

    def __init__(self, evening, phones, lot, seen):
        self.evening, self.phones, self.lot, self.seen = evening, phones, lot, seen
        self.unused = lot.sample([n for n in range(28, 93) if n != 60], 64)
        self.played, self.deal_of, self.story = [], {}, []
        self.sheet = evening.sheet()
        self.objections, self.answered = {}, set()
        self.ruling, self.desks_hands = None, {}
        self.owed, self.heard_of = set(), set()

    @property
    def hands(self):
        return [hand for rubber in self.sheet["rubbers"] for hand in rubber["hands"]]

    def version_of(self, deal):
        self.deal_of[points := self.unused.pop()] = deal
        return points

    def deals(self, values):
        return [self.deal_of[points] for points in values]

    def pick(self, weights):
        self.story.append(picked := self.lot.choices(list(weights), list(weights.values()))[0])
        return picked

    def play(self):
        ruled = 0
        for _ in range(MAX_STEPS):
            self.step()
            self.check()
            if (ruled := ruled + bool(self.ruling)) == STEPS_AFTER_A_RULING:
                break
        self.finish()

    def step(self):
        who = self.pick({"deal": 3, "a": 8, "b": 8, "desk": 2}) if self.played else "deal"
        if who == "deal":
            self.deal()
        elif who == "desk":
            with suppress(HTTPError):
                getattr(self, self.pick(AT_THE_DESK))()
        else:
            phone = self.phones["ab".index(who)]
            phone.page.clock.run_for(800)
            getattr(self, self.pick(AT_A_PHONE))(phone)
            phone.sync()

    def deal(self):
        self.played.append(self.version_of(len(self.played)))
        self.story.append(f"as {self.played[-1]}")
        for phone in self.phones:
            phone.page.clock.fast_forward(180_000)
            phone.sync()

    # At a phone

    def agree_to_all(self, phone, deal=None):
        while question := phone.shown("#question-text"):
            is_next = "or the next?" in question[0] and self.deals(phone.hands("#question-text")) != [deal]
            self.story.append(question[0])
            assert phone.tap(f"#answers button:nth-child({1 + is_next})")

    def enter(self, phone):
        shown, last = self.deals(phone.hands("#hands li")), len(self.played) - 1
        missing = [deal for deal in range(last + 1) if deal not in shown]
        # Each pair keeps its own score, without looking at whether the other has just entered this hand.
        unaware = [last] if shown[:1] == [last] and last not in phone.deals_entered else []
        if not (missing or unaware) or not phone.shown("#made"):
            return
        deal = self.lot.choice(unaware or missing[:1] * 3 + missing[-1:])
        points = self.version_of(deal) if self.lot.random() < 0.25 else self.played[deal]
        self.story.append(f"deal {deal} as {points}")
        for digit in str(phone.own_points(points)):
            phone.tap(f"[data-digit='{digit}']")
        if self.lot.random() < 0.3:
            phone.sync()
        if phone.tap("[data-made=we]"):
            self.agree_to_all(phone, deal)
            phone.deals_entered.add(deal)
            self.owed.add(points)
        while phone.shown("[data-total]")[:1] not in ([], ["…"]):
            assert phone.tap("#erase")

    def undo(self, phone):
        if phone.tap("#undo") or phone.tap("#undo-last"):
            self.owed -= set(phone.hands("#question-text"))
            self.seen["undo"] += 1
            self.agree_to_all(phone)

    def change_network(self, phone):
        if self.lot.random() < 0.5:
            phone.page.evaluate("network.deliverDelayed()")
            self.check()
        phone.connect(self.pick(NETWORKS))

    def poll(self, phone):
        """Every step ends with one."""

    def reload(self, phone):
        phone.page.reload()

    def decide(self, phone):
        held, on_sheet = phone.hands("#stuck-list li"), phone.hands("#stuck-sheet li")
        are_new = not set(self.deals(held)) & set(self.deals(on_sheet))
        if phone.shown("#stuck") and not (are_new and phone.tap("#resend")):
            self.owed -= set(held)
            phone.tap(self.lot.choice(["#discard", "#escalate"]))
        self.seen["decision"] += bool(held)
        self.agree_to_all(phone)

    def answer(self, phone):
        how = self.lot.choice(["withdraw", "accept"])
        for id_ in map(int, phone.shown(f"#dispute .{how}")[:1]):
            if how == "withdraw" or self.is_of_its_own_deal(id_):
                self.note_answer(id_, accepted=how == "accept")
                phone.tap(f"[data-objection='{id_}'] .{how}")
                self.agree_to_all(phone)

    def judge_result(self, phone):
        if self.lot.random() < 0.5:
            phone.tap("#confirm")
        elif phone.tap("#object"):
            self.agree_to_all(phone)
            phone.sync()
            self.check()
            raised = any((one["by"], one["number"]) == (phone.side, None) for one in self.sheet["objections"])
            assert raised or "Everything is sent" not in phone.shown("#status")[0], self.story

    def send_slip(self, phone):
        if len(self.played) < 4 or not (phone.shown("#final button") or phone.tap("#final summary")):
            return
        score = self.lot.sample([4, self.lot.randrange(4)], 2)
        phone.page.locator("#final input").evaluate_all(
            "(boxes, score) => boxes.forEach((box, at) => { box.value = score[at]; })", score
        )
        phone.tap("#final button")
        self.agree_to_all(phone)

    # At the desk

    def order(self, method, path, body=None):
        """Whatever the desk leaves finished, with no objection waiting for it, is its word."""
        self.sheet = self.evening.call(method, self.evening.match + path, body)
        self.desks_hands = {one["id"]: one["points_a"] for one in self.hands if one["id"] in self.desks_hands}
        self.ruling = self.sheet if self.sheet["finished"] and (self.sheet["counts"] or self.ruling) else None

    def add(self):
        if len(self.played) - 1 not in self.deals(hand["points_a"] for hand in self.hands):
            body = {
                "key": f"desk {len(self.story)}",
                "number": len(self.hands) + 1,
                "points_a": self.played[-1],
            }
            self.order("POST", "hands/", body)
            self.desks_hands[self.hands[-1]["id"]] = self.played[-1]

    def correct(self):
        for hand in self.lot.sample(self.hands, len(self.hands))[:1]:
            points = self.version_of(self.deal_of[hand["points_a"]])
            self.order_about(hand, "PATCH", {"points_a": points})
            self.desks_hands[hand["id"]] = points

    def strike(self):
        for hand in self.lot.sample(self.hands, len(self.hands))[:1]:
            self.order_about(hand, "DELETE")

    def order_about(self, hand, method, body=None):
        self.answered |= {one["id"] for one in self.sheet["objections"] if one["number"] == hand["number"]}
        self.order(method, f"hands/{hand['id']}/", body)

    def rule(self):
        if not self.sheet["objections"]:
            return self.order("POST", "confirm/")
        id_ = self.lot.choice(self.sheet["objections"])["id"]
        accepted = self.is_of_its_own_deal(id_) and self.lot.random() < 0.6
        self.note_answer(id_, accepted)
        return self.order(
            *(("POST", f"objections/{id_}/accept/") if accepted else ("DELETE", f"objections/{id_}/"))
        )

    def end(self):
        if len(self.played) > 4:
            self.order_result("PUT", {"games": [self.lot.sample([4, self.lot.randrange(4)], 2)]})

    def reopen(self):
        if self.sheet["ending"] == "typed":
            self.order_result("DELETE")

    def order_result(self, method, body=None):
        self.answered |= {one["id"] for one in self.sheet["objections"] if one["number"] is None}
        self.order(method, "result/", body)

    # What is known of objections

    def is_of_its_own_deal(self, id_):
        """Nobody accepts a version that belongs to another hand."""
        hand, claimed = self.objections[id_]
        return hand is not None and self.deal_of[hand["points_a"]] == self.deal_of[claimed]

    def note_answer(self, id_, accepted):
        """Accepting a version also answers anyone else who gave that version."""
        _, claimed = self.objections[id_]
        self.answered |= {
            id_,
            *(one for one, (_, same) in self.objections.items() if accepted and same == claimed),
        }

    # What must hold

    def check(self):
        self.sheet = sheet = self.evening.sheet()
        hands = {hand["id"]: hand["points_a"] for hand in self.hands}
        story = ", ".join([*self.story, f"sheet: {list(hands.values())}"])

        assert len(set(self.deals(hands.values()))) == len(hands), f"A hand is doubled:\n{story}"

        for one in sheet["objections"]:
            about = (
                (self.hands[one["number"] - 1], one["hand"]["points_a"]) if one["number"] else (None, None)
            )
            self.objections.setdefault(one["id"], about)
        gone = self.objections.keys() - {one["id"] for one in sheet["objections"]}
        assert gone <= self.answered, f"An objection is lost:\n{story}"

        assert self.desks_hands.items() <= hands.items(), f"A phone changed the desk's hand:\n{story}"
        if self.ruling:
            kept = all(sheet[name] == self.ruling[name] for name in ("winner", "games", "ending", "rubbers"))
            assert kept, f"A phone changed the desk's result:\n{story}"
            assert sheet["counts"] >= self.ruling["counts"], f"A phone held the desk's result back:\n{story}"
            self.seen["step after a ruling"] += 1

        self.heard_of |= {*hands.values(), *(claimed for _, claimed in self.objections.values())}

    def finish(self):
        """Once the network is back, no hand that was entered has gone without a word."""
        for phone in self.phones:
            phone.page.evaluate("network.deliverDelayed()")
            self.check()
            phone.connect("up")
            phone.sync()
            self.check()
            self.heard_of |= set(phone.hands("#stuck-list li"))
            assert phone.shown("#stuck") or "not sent yet" not in phone.shown("#status")[0], self.story
        assert self.owed <= self.heard_of, "\n".join(self.story)
        self.seen.update(objection=len(self.objections), answer=len(self.answered))


@pytest.mark.parametrize("confirmed_by", ["nobody", "opponents", "desk"])
def test_no_phone_changes_the_desks_word_and_no_objection_is_lost_or_hand_doubled(
    site, new_page, confirmed_by
):
    evening = Evening(site, pairs=2 * TABLES, confirmed_by=confirmed_by)
    phones, seen = [Phone(new_page(PHONE), side) for side in "ab"], Counter()
    for number, match in enumerate(evening.matches):
        evening.match = match
        for phone, entry in zip(phones, evening.entries[2 * number :], strict=False):
            phone.sit_down(evening.link(entry["key"]))
        Table(evening, phones, Random(f"{confirmed_by} {number}"), seen).play()
    assert set(+seen) == {"undo", "decision", "objection", "answer", "step after a ruling"}
