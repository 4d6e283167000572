"""Prepared statements rest on Django's internals, so they are held to what the ORM does."""

from datetime import date

from django.db.models import F, Model

from sueca_club.models import LogEntry, Match
from sueca_club.models.prepared import Prepared, insert, update


def contents(record):
    if not isinstance(record, Model):
        return record
    columns = {name: (type(value), value) for name, value in vars(record).items() if name != "_state"}
    related = {name: contents(other) for name, other in record._state.fields_cache.items()}
    return type(record), columns, related, record._state.adding, record._state.db


def test_a_prepared_query_gives_the_records_that_the_orm_gives(event, desk):
    first, second = event(4, players=2).draw(1)["matches"]
    desk.hands(first, 95, 95)

    def whole(pk, ending):
        matches = Match.objects.filter(ending=ending, pk=pk, forfeited=False)
        return matches.select_related("round__stage__tournament", "second_a__player", "pair_a__first")

    def brief(pk, ending):
        return whole(pk, ending).select_related(None).select_related("round").only("counts", "round__state")

    def columns(pk, ending):
        return whole(pk, ending).values_list("rubber_games", "played_on", "round__published_at", "counts")

    def annotated(pk, ending):
        return brief(pk, ending).annotate(drawn=F("round__published_at"))

    for build in (whole, brief, columns, annotated):
        prepared = Prepared(build)
        for match in (first, second):
            assert contents(prepared.first(match["id"], "played")) == contents(
                build(match["id"], "played").get()
            )
        assert prepared(first["id"], "' OR 1=1 --%s") == []


def test_prepared_writes_store_what_save_does(table, club):
    told = {"action": "hand_added", "club": club, "after": {"on": date(2030, 1, 2), "name": "Zé '%s'"}}
    saved, inserted = LogEntry.objects.create(**told), insert(LogEntry(**told))
    rows = LogEntry.objects.values("action", "club", "about", "before", "after")
    assert rows.get(pk=inserted.pk, before__isnull=True, at__gte=saved.at) == rows.get(pk=saved.pk)

    match = Match.objects.get(pk=table()["id"])
    match.reason, match.played_on, match.table = {"by": "a"}, date(2030, 1, 2), 9
    update(match, ("reason", "played_on"))
    stored = Match.objects.values_list("reason", "played_on", "table").get()
    assert stored == ({"by": "a"}, date(2030, 1, 2), 1)
