from datetime import timedelta

from django.db.models import F

from sueca_club.models import Site
from sueca_club.services import due_work
from tests.web.pages import text


def test_the_desk_says_when_the_due_work_task_has_not_run_for_half_a_minute(club, desk):
    def warned():
        return "No worker is answering" in text(desk.get(f"/desk/clubs/{club.slug}/"))

    assert warned()
    due_work.queue_due_work()
    assert not warned()
    Site.objects.update(worker_seen_at=F("worker_seen_at") - timedelta(seconds=31))
    assert warned()
    due_work.queue_due_work()
    assert not warned()
