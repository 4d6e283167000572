from datetime import date

from sueca_club.models import RatingPoint
from sueca_club.web.charts import chart_of


def point(day, rating, uncertainty):
    return RatingPoint(on=date(2026, 3, day), rating=rating, uncertainty=uncertainty)


def test_days_are_spaced_by_time_and_the_band_is_the_uncertainty():
    chart = chart_of([point(1, 1500, 100), point(2, 1525, 50), point(5, 1575, 25)])
    assert chart.line == "44.0,106.0 130.5,90.0 390.0,58.0"
    assert chart.band == "44.0,42.0 130.5,58.0 390.0,42.0 390.0,74.0 130.5,122.0 44.0,170.0"
    assert (chart.grid[0], chart.grid[-1]) == (("170.0", 1400), ("10.0", 1650))


def test_one_day_is_drawn_across_the_chart_and_none_draws_nothing():
    assert chart_of([point(1, 1500, 100)]).line == "44.0,106.0 390.0,106.0"
    assert chart_of([]) is None
