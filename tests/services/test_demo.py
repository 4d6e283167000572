from sueca_club.models import PlayerRating, RatingPoint
from sueca_club.services.clubs.demo import create_demo_club


def test_the_demo_club_has_a_past_and_an_evening_under_way(db):
    club = create_demo_club()

    tournaments = list(club.tournaments.order_by("date"))
    assert [tournament.finished for tournament in tournaments] == [True, True, False]
    states = tournaments[-1].stages.get().rounds.values_list("state", flat=True)
    assert list(states) == ["finished", "finished", "published"]
    assert PlayerRating.objects.filter(club=club).count() == 26
    assert RatingPoint.objects.filter(player=club.players.earliest("pk")).count() >= 8
