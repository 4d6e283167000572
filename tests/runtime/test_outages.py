import pytest
from redis import RedisError

from sueca_club.live import outages
from sueca_club.services import jobs
from tests.processes import free_port
from tests.runtime.programs import redis


def test_after_a_failure_redis_is_left_alone_for_a_while(tmp_path, monkeypatch):
    now, sent, port = [100.0], [], free_port()
    monkeypatch.setattr(outages, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    monkeypatch.setattr(outages.redis_outage, "_until", 0)
    monkeypatch.setattr("celery.canvas.Signature.delay", lambda task: sent.append(task.task))
    monkeypatch.setattr("django.db.transaction.on_commit", lambda send: send())
    cache = outages.RedisCache(f"redis://127.0.0.1:{port}/0", {})

    def use():
        cache.set("standings", 1)
        jobs.queue(jobs.Job.QUEUE_DUE_WORK)
        return cache.get("standings"), sent

    with pytest.raises(RedisError):
        cache.get("standings")
    with redis(tmp_path, port):
        assert use() == (None, [])
        now[0] += outages.PAUSE_SECONDS
        assert use() == (1, ["sueca_club.sweep"])
