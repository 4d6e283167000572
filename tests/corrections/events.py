"""What these tests compare, and events that several of them need."""

GROUPS = {"format": "round_robin", "groups": 2}
FINALS = {"format": "knockout", "qualifiers": {"stage": 1, "places": [1, 2]}}


def id_of(event):
    return int(event.home.split("/")[1])


def between(stage, one, other):
    return next(match for match in stage.matches() if {match["a"], match["b"]} == {one, other})


def sheets(stage):
    """Every sheet, without the numbers that change when a match is stored again."""
    return [stage.desk.sheet(match) | {"id": 0, "revision": 0} for match in stage.matches()]


def prize_winners(event):
    return [prize["entries"] for prize in event.desk.get(f"{event.home}prizes/")["prizes"]]


def honours(caller):
    return [
        [(one["place"], one["name"]) for one in cup["places"]] for cup in caller.all("clubs/cafe/honours/")
    ]


def season_of(desk, *events):
    """A function that gives each player's total in a new season of these events."""
    told = {"name": "Winter", "points": [10, 6, 3, 1], "tournaments": list(map(id_of, events))}
    path = f"seasons/{desk.post('clubs/cafe/seasons/', told)['id']}/table/"
    return lambda: {row["name"]: row["total"] for row in desk.get(path)["rows"]}


def moves_made(stage, change):
    """Make a change, and say what it moved in the words of a preview."""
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
