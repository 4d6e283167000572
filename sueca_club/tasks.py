"""Ids in, one call. Every task is safe to run twice."""

from sueca_club.celery import app
from sueca_club.exchange.archives import automatic
from sueca_club.jobs import Job
from sueca_club.services import draws, ratings, sweep


@app.task(name=Job.DRAW_ROUND.value)
def draw_round(round_id: int) -> None:
    draws.draw_round(round_id)


@app.task(name=Job.UPDATE_RATINGS.value)
def update_ratings(club_id: int) -> None:
    ratings.update_ratings(club_id)


@app.task(name=Job.SWEEP.value)
def queue_due_work() -> None:
    sweep.queue_due_work()


@app.task(name=Job.BACK_UP.value)
def back_up_if_due() -> None:
    automatic.back_up_if_due()
