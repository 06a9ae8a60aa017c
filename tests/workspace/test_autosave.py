"""A visitor's work in their browser's storage, with a dictionary in the browser's place."""

import json
from dataclasses import replace

import pytest

import crosssum
from crosssum.errors import InputError
from crosssum.preparation import prepare
from crosssum.reading.files import File
from crosssum.settings import DEFAULTS
from crosssum.workspace import storage
from crosssum.workspace.autosave import (
    ClusterWork,
    CommonWork,
    Outbox,
    Rating,
    SavedWork,
    as_records,
    from_records,
    restore,
)
from crosssum.workspace.loading import load
from crosssum.workspace.storage import saved_run

EMPTY = SavedWork(CommonWork(), {}, {})
TEXT = b"The old dam broke on Monday. Rivers rose across the valley. Crews left the town."


@pytest.fixture(scope="module")
def dam():
    return load([File("dam.txt", TEXT)], "zh", "dictionary")


class Tab:
    def __init__(self, records):
        self.records, self.outbox = records, Outbox()
        self.saved = restore(records)[0] if records else EMPTY
        self.outbox.start_from(self.saved)

    def work(self, **parts):
        """Does what assets/autosave.js does with the changes."""
        self.saved = self.saved._replace(**parts)
        self.outbox.note(self.saved)
        changes = self.outbox.changes
        for gone in [path for path, change in changes.items() if change.value is None]:
            for path in [path for path in self.records if f"{path}/".startswith(f"{gone}/")]:
                del self.records[path]
        for path, change in changes.items():
            if change.value is not None and not (change.if_absent and path in self.records):
                self.records[path] = change.value
        self.outbox.delivered(self.outbox.serial)
        return changes


def pinning(*places):
    return ClusterWork(replace(DEFAULTS, edits=replace(DEFAULTS.edits, pinned=places)))


def corrected(cluster, number, chinese):
    [document] = cluster.documents
    sentences = list(document.sentences)
    sentences[number] = replace(sentences[number], chinese=chinese, translator="corrected")
    documents = (replace(document, sentences=tuple(sentences)),)
    return prepare(replace(cluster, documents=documents).without_phrases())


def test_records_hold_a_whole_workspace(ferry):
    whole = json.loads(storage.dump(storage.Workspace(ferry, DEFAULTS, (), None)))
    whole.pop("brief", None)
    assert from_records(dict(sorted(as_records(whole).items()))) == whole


def test_all_work_comes_back(dam):
    records = {}
    rated = CommonWork("upload-1", rater="r", ratings=(Rating("r", "pbcs", "s1", (1, 2, 3, 4, 5)),))
    by_cluster = {
        "upload-1": replace(
            pinning(dam.places[1]), runs=(saved_run("a", crosssum.summarize(dam)),)
        ),
        "ferry": pinning(("02", 1)),
    }
    Tab(records).work(common=rated, clusters={"upload-1": dam}, by_cluster=by_cluster)
    (common, clusters, back), problems = restore(records)
    assert (common, back, problems) == (rated, by_cluster, [])
    assert clusters["upload-1"].sentences == dam.sentences


def test_a_visit_without_work_writes_nothing_and_a_move_writes_one_record(dam):
    tab = Tab({})
    assert tab.work() == {}
    tab.work(clusters={"upload-1": dam})
    assert list(tab.work(common=CommonWork(settings=replace(DEFAULTS, d=0.9)))) == ["settings/d"]


def test_two_tabs_each_add_their_work(dam):
    records = {}
    Tab(records).work(clusters={"upload-1": dam})
    one, two = Tab(records), Tab(records)
    one.work(
        clusters={"upload-1": corrected(dam, 0, "老坝周一决口。"), "upload-2": dam},
        by_cluster={"upload-1": pinning(dam.places[0])},
    )
    two.work(
        clusters={"upload-1": corrected(dam, 1, "河水上涨。")},
        by_cluster={"upload-1": pinning(dam.places[2])},
    )
    saved, _ = restore(records)
    assert sorted(saved.clusters) == ["upload-1", "upload-2"]
    first, second, _ = saved.clusters["upload-1"].sentences
    assert (first.chinese, second.chinese) == ("老坝周一决口。", "河水上涨。")
    assert set(saved.by_cluster["upload-1"].settings.edits.pinned) == {dam.places[0], dam.places[2]}


def test_a_closed_upload_leaves_nothing(dam):
    tab = Tab({})
    tab.work(clusters={"upload-1": dam}, by_cluster={"upload-1": pinning(dam.places[0])})
    tab.work(clusters={}, by_cluster={})
    assert not [path for path in tab.records if "upload" in path]


def test_a_damaged_cluster_is_reported_and_the_others_open(dam):
    records = {}
    Tab(records).work(clusters={"upload-1": dam, "upload-2": dam})
    records["clusters/upload-1/language"] = '"fr"'
    saved, [problem] = restore(records)
    assert (list(saved.clusters), problem) == (
        ["upload-2"],
        "The work kept in this browser is damaged at language.",
    )


def test_work_of_a_newer_release_is_not_read():
    with pytest.raises(InputError, match="newer crosssum"):
        restore({"version": "99"})


@pytest.mark.parametrize("marks", [(1, 2, 3, 4, 5), (1.0, 2.5, 3.0, 4.0, 5.0)])
def test_a_restored_rating_stays_single_and_can_be_removed(marks):
    records, rating = {}, Rating("r", "pbcs", "s1", marks)
    Tab(records).work(common=CommonWork(ratings=(rating,)))
    tab = Tab(records)
    tab.work(common=replace(tab.saved.common, interface="zh"))
    assert restore(records)[0].common.ratings == (rating,)
    tab.work(common=CommonWork())
    assert restore(records)[0].common.ratings == ()
