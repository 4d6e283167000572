"""How to send each form of the site. A new form, route or action fails the census until it is listed here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from django.utils import timezone

from engine.calendars import Calendar
from engine.history import Status
from engine.match import Ending, Sheet
from engine.scoring import Hand, Side
from engine.slips import Slip
from sueca_club.access.rights import SITE, Actor
from sueca_club.models import Club, Entry, Match, Role, Stage, Tournament, User
from sueca_club.services.accounts import first_run, invitations, passwords
from sueca_club.services.clubs import bins, players
from sueca_club.services.clubs.addresses import set_public_address
from sueca_club.services.entries import attendance, door, entries
from sueca_club.services.rounds import calendars, draws
from sueca_club.services.scoring import hands, results
from sueca_club.services.tournaments import rulings, stages, tournaments
from tests.backups import zips
from tests.imports.pictures import picture

PASSWORD = "trunfo de copas"


@dataclass(frozen=True)
class Case:
    # The template, and which of its forms.
    form: str
    # A route, or the case whose answer is the page.
    page: "str | Case"
    button: str
    # The value of `do` that it sends.
    do: str | None = "save"
    # A function among the values is called with the ids.
    typed: dict = field(default_factory=dict)
    # The route that it posts to, if that is not its page's.
    to: str = ""
    # Brings the walk's club to where the form shows, and changes the ids to match.
    given: Callable = lambda ids: None
    by: str | None = "site"
    # What its answer says, if it is one that only shows something.
    shows: str = ""
    headers: dict = field(default_factory=dict)
    # It needs a transaction of its own.
    commits: bool = False

    @property
    def route(self):
        return self.to or (self.page if isinstance(self.page, str) else self.page.route)

    def __str__(self):
        return " ".join([self.form, self.button, *self.headers])


def cup(pairs=4, *, tables=0, publish=True, won=False, evenings=1, confirmed_by="nobody", **stage):
    """Another tournament of the club, with so many tables in round 1."""

    def given(ids):
        club = Tournament.objects.get(pk=ids["tournaments"]).club_id
        made = tournaments.create_tournament(
            club, SITE, "Cup", [stage], evenings=evenings, confirmed_by=confirmed_by
        )
        entered = [entries.add_entry(made.pk, SITE, [f"P{n}", f"Q{n}"]).pk for n in range(1, pairs + 1)]
        ids.update(tournaments=made.pk, stages=made.stages.get().pk, entered=entered, type=1)
        ids["entries"] = entered[0]
        if tables:
            seats = [((entered[2 * n],), (entered[2 * n + 1],)) for n in range(tables)]
            draws.type_round(ids["stages"], 1, SITE, seats, {}, publish=publish)
            matches = Match.objects.filter(round__stage=ids["stages"]).order_by("table")
            ids["matches"] = matches[0].pk
            for match in matches if won else ():
                results.enter_slip(match.pk, SITE, Sheet(ending=Ending.TYPED, slip=Slip(((4, 1),))))

    return given


def both(*steps):
    return lambda ids: [step(ids) for step in steps]


playing = cup(tables=2, rounds=3)
draft = cup(tables=2, rounds=3, publish=False)
between_rounds = cup(tables=2, rounds=3, won=True)
played_out = cup(tables=2, rounds=1, won=True)
finished = both(played_out, lambda ids: tournaments.set_finished(ids["tournaments"], SITE, True))


def league(evenings):
    return both(
        cup(format="round_robin", evenings=evenings),
        lambda ids: draws.request_draw(ids["stages"], 1, SITE, publish=True),
    )


def dated(ids):
    calendars.set_calendar(ids["stages"], SITE, Calendar(timezone.localdate()))


def postponed(ids):
    calendars.move_match(ids["matches"], SITE, None, awaits_date=True)


def unconfirmed(ids):
    cup(tables=2, rounds=3, confirmed_by="desk")(ids)
    by = Actor(entry=Entry.objects.get(pk=ids["entries"]))
    hands.add_hand(ids["matches"], by, Hand(120, True), key="all", number=1)


def timed(ids):
    cup(rounds=3)(ids)
    draws.request_draw(ids["stages"], 1, SITE, publish=True, at=timezone.now() + timedelta(days=1))


def latecomers(ids):
    playing(ids)
    for n in (5, 6):
        entries.add_entry(ids["tournaments"], SITE, [f"P{n}", f"Q{n}"])


def walkover(ids):
    playing(ids)
    results.set_result(ids["matches"], SITE, Sheet(ending=Ending.WALKOVER, at_fault=Side.A), revision=0)


def withdrawn(ids):
    attendance.set_status(ids["entries"], SITE, Status.WITHDRAWN)


def a_finalist_has_left(ids):
    played_out(ids)
    settings = {"format": "knockout", "qualifiers": {"stage": 1, "places": [1, 2]}}
    final = stages.add_stage(ids["tournaments"], SITE, settings)
    rulings.record_play_off(ids["stages"], SITE, [ids["entered"][1]])
    draws.draw_round(draws.request_draw(final.pk, 1, SITE, publish=True).pk)
    withdrawn(ids)
    ids["stages"] = final.pk


def room_for_one_waiting(ids):
    tournaments.change_tournament(ids["tournaments"], SITE, entry_cap=5)
    ids["entries"] = Entry.objects.filter(tournament=ids["tournaments"]).latest("pk").pk


def sign_up_of_new_names(ids):
    tournament = Tournament.objects.get(pk=ids["tournaments"])
    tournament.sign_ups.all().delete()
    ids["sign-ups"] = tournament.sign_ups.create(players=["Ana", "Rui"]).pk


def open_to_sign_ups(ids):
    cup()(ids)
    tournaments.change_tournament(ids["tournaments"], SITE, takes_sign_ups=True, fee=5, has_meal=True)


def one_has_not_come(ids):
    cup()(ids)
    for entry in ids["entered"][1:]:
        door.update_door_details(entry, SITE, checked_in=True)


def a_final(ids):
    ids["tournaments"] = tournaments.create_tournament(club_id(ids), SITE, "Final", [{"rounds": 1}]).pk


def club_id(ids):
    return Tournament.objects.get(pk=ids["tournaments"]).club_id


def binned_tournament(ids):
    bins.bin_tournament(ids["tournaments"], SITE)


def binned_club(ids):
    bins.bin_club(club_id(ids), SITE)


def invited(ids):
    ids["key"] = invitations.invite(club_id(ids), SITE, Role.SCORER)[1]


def forgotten(ids):
    ids["new-password"] = ids["staff"]
    ids["key"] = passwords.reset_key(club_id(ids), Actor(User.objects.get(username="site")), ids["staff"])


def with_password(ids):
    passwords.set_password(User.objects.get(username="site"), PASSWORD)


def no_owner(ids):
    User.objects.update(is_superuser=False)
    ids["key"] = first_run.first_run_key()


def last_stage(ids):
    ids["stages"] = Stage.objects.filter(tournament=ids["tournaments"]).latest("position").pk


def two_records(ids):
    ids["duplicate"] = players.add_player(club_id(ids), SITE, "José").pk


def entered(n):
    return lambda ids: ids["entered"][n - 1]


C, T, S = "/desk/clubs/{slug}/", "/desk/tournaments/{pk}/", "/desk/stages/{pk}/"
R, M, E = "/desk/stages/{stage}/rounds/{number}/", "/desk/matches/{pk}/", "/desk/entries/{pk}/"
PLAYER, SIGN_UP, FIRST_RUN = "/desk/players/{pk}/", "/desk/sign-ups/{pk}/", "/first-run/{key}/"
DOOR, ENTRIES, STAFF, STANDINGS = f"{T}door/", f"{T}entries/", f"{C}staff/", f"{S}standings/"
FACE = f"{T}public-face/"
STEP = "desk/parts/next_step.html"
WAITING = "desk/parts/also_waiting.html"
CHANGES = "desk/parts/round_changes.html"

PAIR = {"player1": "Ana", "player2": "Rui"}
ACCOUNT = {"username": "nova", "password": PASSWORD, "again": PASSWORD}
NEW_PASSWORD = {"new_password1": "manilha de paus", "new_password2": "manilha de paus"}
SLIP = {"games1a": 4, "games1b": 1}
SURE, DAY = {"sure": "on"}, {"date": "2031-05-06"}
PENALTY = {"entry": entered(1), "amount": -1, "reason": "Late"}
LIST = {"text": "Ana / Rui\nInês / Vasco"}
RESULTS = {
    "played_on": "2024-05-06",
    "text": "Round,Team A,Team B,Score A,Score B\n1,P1 & Q1,P2 & Q2,4,1\n1,P3 & Q3,P4 & Q4,4,2",
}
ADDED, READ = "2 entries would be added", "2 lines would be imported"

penalty = Case("desk/standings.html 3", STANDINGS, "Adjust", "adjust", PENALTY, given=between_rounds)
entry_list = Case("desk/import/preview.html 3", f"{ENTRIES}import/", "Preview", "preview", LIST, shows=ADDED)
result_list = Case(
    "desk/import/preview.html 3",
    f"{S}import/",
    "Preview",
    "preview",
    RESULTS,
    given=cup(rounds=3),
    shows=READ,
)
finishing_early = Case(
    "desk/settings.html 2",
    f"{T}settings/",
    "Finish",
    None,
    to=f"{T}finish/",
    given=between_rounds,
    shows="not played out",
)

# fmt: off
CASES = [
    Case("account/account.html 1", "/account/", "Sign out", None, to="/logout/"),
    Case("account/account.html 2", "/account/", "Change it", "password",
         {"old_password": PASSWORD, **NEW_PASSWORD}, given=with_password),
    Case("account/account.html 3", "/account/", "Revoke", "revoke"),
    Case("account/account.html 4", "/account/", "Make a token", "token", {"name": "Script"}),
    Case("account/first_run.html 1", FIRST_RUN, "Make my club", "save", {**ACCOUNT, "name": "Nova"},
         given=no_owner, by=None),
    Case("account/first_run.html 2", FIRST_RUN, "Restore", "restore",
         {"file": lambda ids: zips.backup(), "replace": "on"}, given=no_owner, by=None, commits=True),
    Case("account/join.html 1", "/join/{key}/", "Make my account", "save", ACCOUNT, given=invited, by=None),
    Case("account/login.html 1", "/login/", "Sign in", None, {"username": "site", "password": PASSWORD},
         given=with_password, by=None),
    Case("account/new_password.html 1", "/new-password/{account}/{key}/", "Change it", "save", NEW_PASSWORD,
         given=forgotten, by=None),
    Case("public/sign_up.html 1", "/tournaments/{pk}/sign-up/", "Send", "save", PAIR,
         given=open_to_sign_ups, by=None),

    Case("desk/backups.html 1", "/desk/backups/", "Back up now", "now", commits=True),
    Case("desk/backups.html 2", "/desk/backups/", "Save", commits=True),
    Case("desk/restore_backup.html 1", "/desk/backups/restore/", "Restore", "save",
         {"file": lambda ids: zips.backup(), "sure": "on"}, commits=True),
    Case("parts/unreachable.html 1", f"{T}connect/", "Let phones in", "let_in", to="/desk/phones/",
         given=lambda ids: set_public_address(SITE, "http://192.168.1.20:8000"), commits=True),
    Case("desk/load_club.html 1", "/desk/load-club/", "Load", "save",
         {"file": lambda ids: zips.archive_of(Club.objects.get(pk=club_id(ids)))}, commits=True),
    Case("desk/new_club.html 1", "/desk/new-club/", "Make the club", "save", {"name": "Nova"}),
    Case("desk/club_settings.html 1", f"{C}settings/", "Save", "save", {"name": "Nova"}),
    Case("desk/club_settings.html 2", f"{C}settings/", "Save the words", "words", {"games": "riscos"}),
    Case("desk/club_settings.html 3", f"{C}settings/", "bin", None, to=f"{C}bin/"),
    Case("desk/parts/bin.html 1", C, "Restore", None, to=f"{T}restore/", given=binned_tournament),
    Case("desk/parts/bin.html 2", C, "Empty", None, SURE, f"{C}empty-bin/", binned_tournament),
    Case("desk/parts/bin.html 2", "/desk/", "Empty the bin", None, SURE, "/desk/empty-bin/", binned_club,
         by="owner"),
    Case("desk/parts/in_bin.html 1", C, "Restore", None, to=f"{C}restore/", given=binned_club),
    Case("desk/staff.html 1", STAFF, "Change", "role", {"role": "scorer"}),
    Case("desk/staff.html 1", STAFF, "Forgotten password", "reset"),
    Case("desk/staff.html 2", STAFF, "Make a link", "invite"),
    Case("desk/staff.html 3", STAFF, "Cancel it", "revoke"),
    Case("desk/staff.html 4", STAFF, "Add", "add", {"staff-username": "nova", "staff-password": PASSWORD}),

    Case("desk/players.html 1", f"{C}players/", "Add", "save", {"name": "Ana"}),
    Case("desk/player.html 1", PLAYER, "Save", "save", {"name": "Ana"}),
    Case("desk/player.html 2", PLAYER, "Merge them", "merge",
         {"merge-duplicate": lambda ids: ids["duplicate"], "merge-sure": "on"}, given=two_records),
    Case("desk/anonymise.html 1", f"{PLAYER}anonymise/", "Anonymise", "save", SURE),
    Case("desk/partnerships.html 1", f"{C}partnerships/", "Add", "save", PAIR),
    Case("desk/friendlies.html 1", f"{C}friendlies/", "Start", "save",
         {**PAIR, "player3": "Bia", "player4": "Gil"}),
    Case("desk/season.html 1", f"{C}new-season/", "Save", "save", {"name": "Winter"}),
    Case("desk/season.html 1", "/desk/seasons/{pk}/", "Save", "save", {"name": "Winter"}),

    Case("desk/new_tournament.html 1", f"{C}new-tournament/", "Make the tournament", "save", {"name": "Cup"}),
    Case("desk/tournaments.html 1", C, "Copy last edition", None, to=f"{T}copy/"),
    Case("desk/next_night.html 1", f"{T}next-night/", "Make the night", "save", {"newcomers": "Bia / Tiago"}),
    Case("desk/settings.html 1", f"{T}settings/", "Save", "save", {"name": "Cup"}),
    Case("desk/settings.html 2", f"{T}settings/", "Copy", None, to=f"{T}copy/"),
    finishing_early,
    Case("desk/finish_early.html 1", finishing_early, "Finish it", None),
    Case("desk/settings.html 3", f"{T}settings/", "bin", None, to=f"{T}bin/"),
    Case("desk/stage_settings.html 1", f"{T}new-stage/", "Save", given=cup(rounds=3)),
    Case("desk/stage_settings.html 1", f"{S}settings/", "Save", "save", {"rounds": 2}),
    Case("desk/stage_settings.html 2", f"{S}settings/", "Remove", "remove", given=last_stage),
    Case("desk/prizes.html 1", f"{T}prizes/", "Save", "save", {"place1": "A ham"}),
    Case("desk/public_face.html 1", FACE, "Save", None, {"venue": "Casa do Povo"}),
    Case("desk/public_face.html 1", FACE, "Remove", None),
    Case("desk/public_face.html 1", FACE, "Add the sponsor", "sponsor", {"name": "Padaria"}),
    Case("desk/public_face.html 1", FACE, "Remove the poster", "no_poster"),
    Case("desk/public_face.html 1", FACE, "Use this poster", "poster",
         {"file": lambda ids: picture("red")}),
    Case("desk/hall.html 1", f"{T}hall/", "Print", None, to=f"{T}print/cards/"),
    Case("desk/hall.html 2", f"{T}hall/", "Save", "save", {"confirmed_by": "desk"}),
    Case("desk/connect.html 1", f"{T}connect/", "Show the code", "wifi", {"network": "Sala 2"},
         shows="Sala 2"),
    Case("desk/connect.html 2", f"{T}connect/", "Save", "save", {"address": "http://127.0.0.1:8000"}),

    Case("desk/entries.html 1", ENTRIES, "Enter", "save", PAIR),
    Case("desk/entries.html 2", ENTRIES, "Draw", "lot", {"names": "Ana\nRui\nBia\nGil"}, given=cup()),
    Case("desk/entries.html 3", ENTRIES, "Add these places", "from", {"last": 4},
         given=both(played_out, a_final)),
    Case("desk/affiliations.html 1", f"{T}affiliations/", "Save", "save", {"affiliation_best": 2}),
    Case("desk/import/first_step.html 1", ENTRIES, "Preview", "preview", LIST, f"{ENTRIES}import/",
         shows=ADDED),
    entry_list,
    Case("desk/import/preview.html 1", entry_list, "Import", "import"),
    Case("desk/import/preview.html 2", entry_list, "Preview", "preview", LIST, shows=ADDED),
    result_list,
    Case("desk/import/preview.html 1", result_list, "Import", "import"),
    Case("desk/import/preview.html 2", result_list, "Preview", "preview", RESULTS, shows=READ),
    Case("desk/entry.html 1", E, "Save", "save", {"affiliation": "Lajes"}),
    Case("desk/entry.html 2", E, "Withdraw", "withdraw", given=playing),
    Case("desk/entry.html 2", E, "Reinstate", "reinstate", given=both(playing, withdrawn)),
    Case("desk/entry.html 2", E, "Take off the list", "remove", given=cup()),
    Case("desk/entry.html 2", E, "Admit", None, to=f"{E}admit/", given=room_for_one_waiting),
    Case("desk/entry.html 3", E, "Save", "contact", {"phone": "912345678"}),
    Case("desk/entry.html 4", E, "plays for", "reserve",
         given=lambda ids: door.update_door_details(ids["entries"], SITE, reserve="Gil")),
    Case("desk/entry.html 5", E, "Save the absence", "absence"),
    Case("desk/entry.html 6", E, "Disqualify", "disqualify", {"reason": "Signs"}, given=playing),
    Case("desk/entry.html 7", E, "Print this card", None, to=f"{T}print/cards/"),
    Case("desk/entry.html 8", E, "Replace", "key"),
    Case("desk/entry.html 9", E, "Merge the entries", "merge",
         {"merge-duplicate": lambda ids: ids["duplicate"], "merge-sure": "on"},
         given=lambda ids: ids.update(duplicate=entries.add_entry(ids["tournaments"], SITE, name="Twin").pk)),

    Case("desk/door.html 1", DOOR, "Approve", "approve", to=SIGN_UP, given=sign_up_of_new_names),
    Case("desk/door.html 1", DOOR, "Decline", "decline", to=SIGN_UP),
    Case("desk/door.html 2", DOOR, "Save", "save", {"fee": "5"}),
    Case("desk/sign_up.html 1", SIGN_UP, "Approve", given=sign_up_of_new_names),
    Case("desk/parts/door_count.html 1", DOOR, "Start without", "close", given=one_has_not_come),
    Case("desk/parts/door_row.html 1", DOOR, "Here", None, to=f"{E}tick/"),
    *(
        Case("desk/parts/door_row.html 1", DOOR, button, None, to=f"{E}tick/", given=open_to_sign_ups,
             headers={"HX-Request": "true"})
        for button in ("Here", "Paid", "+")
    ),
    Case("desk/payments.html 1", f"{E}payments/", "Record", "save", {"amount": "2"}),
    Case("desk/parts/payment_list.html 1", f"{E}payments/", "Strike out", None,
         to="/desk/payments/{pk}/strike/"),
    Case("desk/accounts.html 1", f"{T}accounts/", "Record", "save",
         {"kind": "income", "note": "Raffle", "amount": "20"}),
    Case("desk/parts/waiting.html 1", DOOR, "Admit", None, to=f"{E}admit/", given=room_for_one_waiting),

    Case(f"{STEP} 1", STANDINGS, "Reopen", None, to=f"{T}reopen/", given=finished),
    Case(f"{STEP} 2", R, "Start the next round", to=f"{S}draw/",
         given=cup(tables=2, won=True, format="knockout")),
    Case(f"{STEP} 3", ENTRIES, "Draw round 1", to=f"{S}draw/", given=cup(rounds=3)),
    Case(f"{STEP} 4", ENTRIES, "Cancel", None, to=f"{R}take-back/", given=timed),
    Case(f"{STEP} 5", R, "Publish", None, to=f"{R}publish/", given=draft),
    Case(f"{STEP} 6", R, "Draw again", to=f"{S}draw/", given=draft),
    Case(f"{STEP} 7", STANDINGS, "Finish", None, to=f"{T}finish/", given=played_out),
    Case(f"{STEP} 8", STANDINGS, "one more round", None, to=f"{S}length/", given=played_out),
    Case(f"{WAITING} 1", STANDINGS, "Give them the place", None, to=f"{S}call-up/",
         given=a_finalist_has_left),
    Case(f"{WAITING} 2", R, "Give them a table", None, to=f"{R}add-table/", given=latecomers),
    Case(f"{WAITING} 3", R, "Accept", None, to=f"{T}accept/", given=unconfirmed),
    Case("desk/timed_draw.html 1", f"{S}draw/", "Set the draw", "save",
         {"at": lambda ids: f"{timezone.now() + timedelta(days=2):%Y-%m-%dT%H:%M}"}, given=cup(rounds=3)),
    Case("desk/by_numbers.html 1", f"{S}type/{{round_number}}/", "Save", "save", {"tables": "1 2\n3 4"},
         given=cup(rounds=3)),
    Case("desk/by_numbers.html 1", f"{S}groups/", "Save", "save", {"group1": "1 2", "group2": "3 4"},
         given=cup(format="round_robin", groups=2)),
    Case("desk/round.html 1", R, "Date every round", "calendar", given=league(evenings=3)),
    Case(f"{CHANGES} 1", R, "Swap them", "swap", {"one": entered(1), "other": entered(3)}, given=draft),
    Case(f"{CHANGES} 2", R, "Start the clock", "clock"),
    Case(f"{CHANGES} 3", R, "Date every round", "calendar", given=league(evenings=1)),
    Case(f"{CHANGES} 4", R, "Date this round", "day", DAY),
    Case(f"{CHANGES} 5", R, "Move everything from here", "delay", given=both(league(3), dated)),
    Case(f"{CHANGES} 6", R, "one more round", None, to=f"{S}length/"),
    Case(f"{CHANGES} 7", R, "back", None, to=f"{R}take-back/", given=playing),

    Case("desk/parts/table_row.html 1", R, "Save", None, SLIP, f"{M}slip/", playing),
    Case("desk/parts/table_row.html 1", R, "Save", None, SLIP, f"{M}slip/", playing,
         headers={"Accept": "application/json"}),
    Case("desk/parts/accept.html 1", R, "Accept", None, to=f"{M}accept/", given=unconfirmed),
    Case("desk/match.html 1", M, "The sheet is right", "dismiss", to=f"{M}objections/"),
    Case("desk/match.html 1", M, "The objection is right", "accept", to=f"{M}objections/"),
    Case("desk/match.html 2", M, "Add the hand", "hand", {"a": 70}),
    Case("desk/match.html 2", M, "+1", "hand"),
    Case("desk/match.html 3", M, "Save", "slip", SLIP, given=playing),
    Case("desk/match.html 4", M, "did not come", "ending", given=playing),
    Case("desk/match.html 5", M, "Take this result back", "ending", given=walkover),
    Case("desk/postpone.html 1", f"{M}postpone/", "Move the match", "day", {"awaits_date": "on"}),
    Case("desk/postpone.html 2", f"{M}postpone/", "Put it back", "back", given=postponed),
    Case("desk/hand.html 1", f"{M}hands/{{hand}}/", "Correct the hand", "hand", {"a": 80, "b": 40}),
    Case("desk/hand.html 2", f"{M}hands/{{hand}}/", "Strike", "strike"),

    Case("desk/standings.html 1", STANDINGS, "Strike out", None, to="/desk/play-offs/{pk}/strike/"),
    Case("desk/standings.html 2", STANDINGS, "Record", "play_off", {"order": "1 3"}, given=between_rounds),
    penalty,
    Case("desk/confirm.html 1", penalty, "Make the change", "adjust"),
    Case("parts/standings.html 1", STANDINGS, "Strike out", None, to="/desk/adjustments/{pk}/strike/"),
    Case("desk/parts/log.html 1", f"{T}log/", "Undo", None, to="/desk/log/{pk}/undo/", given=between_rounds),

    Case("admin/change_form.html 1", "/admin/sueca_club/club/add/", "Save", None,
         {"name": "Nova", "slug": "nova"}),
    Case("admin/change_form.html 1", "/admin/sueca_club/player/add/", "Save and add another", None,
         {"name": "Ana", "club": club_id}),
]
# fmt: on
