"""Helpers that read what the correction tests compare, and stages that several of them use."""

GROUPS = {"format": "round_robin", "groups": 2}
FINALS = {"format": "knockout", "qualifiers": {"stage": 1, "places": [1, 2]}}


def id_of(event):
    return int(event.home.split("/")[1])


def between(stage, one, other):
    return next(match for match in stage.matches() if {match["a"], match["b"]} == {one, other})


def sheets(stage):
    """Return every sheet, without the numbers that change when a match is stored again."""
    return [stage.desk.sheet(match) | {"id": 0, "revision": 0, "version": 0} for match in stage.matches()]


def prize_winners(event):
    return [prize["entries"] for prize in event.desk.get(f"{event.home}prizes/")["prizes"]]


def honours(caller):
    return [
        [(one["place"], one["name"]) for one in edition["places"]]
        for edition in caller.all("clubs/cafe/honours/")
    ]


def season_of(desk, *events):
    """Create a season of these events, and return a function that reads each player's total."""
    data = {"name": "Winter", "points": [10, 6, 3, 1], "tournaments": list(map(id_of, events))}
    path = f"seasons/{desk.post('clubs/cafe/seasons/', data)['id']}/table/"
    return lambda: {row["name"]: row["total"] for row in desk.get(path)["rows"]}


def moves_made(stage, change):
    """Make a change, and return what it moved in the form that a preview gives."""
    before = {row["entry"]: row for row in stage.rows()}
    change()
    moves = [
        {
            "stage": stage.id,
            "entry": row["entry"],
            "place": [before[row["entry"]]["place"], row["place"]],
            "figure": [next(iter(one["measures"].values())) for one in (before[row["entry"]], row)],
        }
        for row in stage.rows()
    ]
    return [move for move in moves if len({*move["place"]}) > 1 or len({*move["figure"]}) > 1]
