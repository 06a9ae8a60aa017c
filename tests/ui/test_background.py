"""Jobs report, stop, and keep what they finished."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from crosssum.errors import InputError, Message
from crosssum.ui import background, internals
from crosssum.ui.background import CLUSTER, NETWORK, Job, Turns
from crosssum.ui.view import Work

DOING = Message("words")


def ended(job):
    for _ in range(3000):
        if job.ended:
            return job
        time.sleep(0.01)
    pytest.fail("The job did not end.")


def test_a_superseded_generator_stops_and_keeps_what_it_finished():
    reached, release = Event(), Event()

    def work():
        yield 1
        reached.set()
        release.wait(30)
        yield from (2, 3)

    jobs = Work()
    old = jobs.keep("count", Job(work(), NETWORK, 3))
    assert reached.wait(30)
    new = jobs.keep("count", Job((n for n in (4, 5)), CLUSTER, 2))
    release.set()
    assert (ended(old).results, old.stopped) == ([1, 2], True)
    assert (ended(new).results, new.stopped) == ([4, 5], False)


def test_stopping_a_hanging_function_frees_its_visitor_and_ends_it_at_its_next_report():
    reached, release = Event(), Event()

    def work(progress):
        progress(DOING, 1, 4)
        reached.set()
        release.wait(30)
        progress(DOING, 2, 4)
        return "whole"

    job = Job(work, NETWORK)
    assert reached.wait(30)
    assert (job.doing, job.count, job.total, job.done) == (DOING, 1, 4, False)
    job.stop()
    assert job.done and not job.ended
    release.set()
    assert (ended(job).results, job.problems) == ([], [])


def test_a_function_gives_its_result_or_what_was_wrong():
    def refuse(progress):
        raise InputError("{name} is empty.", name="a.txt")

    assert ended(Job(lambda progress: 7, NETWORK)).results == [7]
    assert ended(Job(refuse, NETWORK)).problems == ["a.txt is empty."]


def test_a_job_stops_when_its_visitor_has_left(monkeypatch):
    class Runtime:
        def is_active_session(self, session):
            return False

    monkeypatch.setattr(internals.runtime, "exists", lambda: True)
    monkeypatch.setattr(internals.runtime, "get_instance", Runtime)
    job = ended(Job((n for n in range(3)), background.STRIPS, 3))
    assert (job.results, job.stopped) == ([], True)
    assert ended(Job((n for n in range(3)), CLUSTER, 3)).results == [0, 1, 2]  # they may come back


def test_a_job_waits_while_a_slider_is_answered(monkeypatch):
    monkeypatch.setattr(background, "TURNS", turns := Turns(patience=600))
    with turns.take("visitor"):
        job = Job(lambda progress: progress(DOING, 0, 1) or "whole", background.LOADING)
        time.sleep(0.1)
        assert job.results == []
    assert ended(job).results == ["whole"]


def test_a_stopped_job_leaves_the_line_at_once():
    lane, go = background.Lane(ThreadPoolExecutor(1)), Event()
    _, second, third = (Job(lambda progress: go.wait(30), lane) for _ in range(3))
    second.stop()
    assert len(lane.unfinished) == 2
    go.set()
    assert ended(third).results == [True]


def test_the_program_exits_while_a_server_hangs():
    code = """
from threading import Event
from crosssum.ui.background import NETWORK, Job
asked = Event()
Job(lambda progress: asked.set() or Event().wait(), NETWORK)
asked.wait()
"""
    assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0
