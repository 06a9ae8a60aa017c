"""A strip says what moving its slider would do."""

import os
import time
from dataclasses import replace
from functools import partial

import pytest

import crosssum
from crosssum.lab import strips
from crosssum.lab.strips import differences
from crosssum.lab.worker import in_the_worker
from crosssum.pipeline import run
from crosssum.settings import Settings

VALUES = {"eta": [-3.0, -0.5, -0.4, 0.0], "gamma": [0.1, 1.0, 20.0], "alpha": [0.1, 1.0, 30.0]}
PLACES = [(name, value) for name in VALUES for value in VALUES[name]]


@pytest.mark.parametrize("method", ["pbcs-plus", "bnp"])
def test_a_point_is_what_the_slider_would_give(typhoon, method):
    settings = Settings(method)
    current, shares = run(typhoon, settings), list(differences(typhoon, PLACES, settings))
    assert min(shares) == 0 < max(shares) <= 1
    for (name, value), share in zip(PLACES, shares, strict=True):
        assert (share > 0) == (
            run(typhoon, replace(settings, **{name: value})).text != current.text
        )


def test_a_budget_is_solved_once_and_a_move_leaves_its_own_strip_known(typhoon, monkeypatch):
    solved = []
    monkeypatch.setattr(strips, "run", lambda c, s: solved.append(s) or run(c, s))
    places = [("gamma", gamma) for gamma in (1.0, 1.0001, 3.0, 10.0)]
    list(differences(typhoon, places, Settings(d=0.123)))
    list(differences(typhoon, places, Settings(d=0.123, gamma=3.0)))
    budgets = {crosssum.choose_length(typhoon, gamma).budget for _, gamma in places}
    assert len(solved) == len(budgets) < len(places)


def test_the_worker_gives_the_same_points(typhoon):
    work = partial(differences, settings=Settings(focus="sea wall"))
    assert list(in_the_worker(work, typhoon, PLACES)) == list(work(typhoon, PLACES))


def slowly(cluster, tasks):
    for task in tasks:
        time.sleep(0.11)
        yield task, os.getpid(), id(cluster)


def test_the_worker_keeps_its_cluster_from_one_slice_to_the_next(typhoon):
    tasks, processes, clusters = zip(*in_the_worker(slowly, typhoon, range(5)), strict=True)
    assert tasks == (0, 1, 2, 3, 4)
    assert os.getpid() not in processes
    assert len(set(clusters)) == 1


def dying(cluster, tasks):
    os._exit(1)


def test_a_killed_worker_is_replaced(typhoon):
    with pytest.raises(crosssum.InputError, match="ended from outside"):
        list(in_the_worker(dying, typhoon, [0]))
    assert [task for task, *_ in in_the_worker(slowly, typhoon, [7])] == [7]
