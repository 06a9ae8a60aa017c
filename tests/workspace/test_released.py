"""Work that the last release stored, in a file and in a browser. Never save these fixtures again."""

import json
from pathlib import Path

import pytest

from crosssum.cluster import Place
from crosssum.pipeline import run
from crosssum.settings import DEFAULTS, Budget, Edits, ForcedPhrase, Settings
from crosssum.workspace.autosave import ClusterWork, CommonWork, Outbox, Rating, SavedWork, restore
from crosssum.workspace.loading import load_workspace
from crosssum.workspace.storage import dump

FILE = Path(__file__).parent / "workspace-3.crosssum.json"
RECORDS = json.loads((Path(__file__).parent / "browser-3.json").read_bytes())
SETTINGS = Settings(
    "pbcs-plus",
    Budget(50),
    d=0.25,
    eta=-1.0,
    r=0.5,
    gamma=2.0,
    alpha=3.0,
    local_search=False,
    edits=Edits(
        (Place("01", 1),),
        (Place("02", 2),),
        (ForcedPhrase(Place("02", 1), 0, "市议会说，", False),),
    ),
    focus="crack",
    emphasis=(("大桥", 2.0),),
)


@pytest.fixture(scope="module")
def workspace():
    return load_workspace(FILE)


def test_a_file_of_format_3_opens(workspace):
    assert workspace.settings == workspace.runs[0].settings == SETTINGS
    assert (workspace.brief.title, workspace.brief.lines[0].chinese) == (
        "奥林大桥简报",
        "大桥已经关闭。",
    )
    assert workspace.cluster.documents[0].credit.outlet == "Orlin Post"
    assert "两名工人受了轻伤。" in run(workspace.cluster, workspace.settings).text


def test_nothing_in_the_file_is_lost(workspace):
    assert json.loads(dump(workspace)) == json.loads(FILE.read_bytes())


def test_a_browsers_records_open(workspace):
    saved, problems = restore(RECORDS)
    assert problems == []
    assert saved.clusters == {"upload-1": workspace.cluster}
    assert saved.by_cluster == {
        "upload-1": ClusterWork(
            DEFAULTS.with_choices_of(SETTINGS), workspace.runs, workspace.brief
        ),
        "ferry": ClusterWork(Settings(focus="radar")),
    }
    assert saved.common == CommonWork(
        open="upload-1",
        interface="zh",
        settings=SETTINGS.for_any_cluster(),
        rater="rater-1",
        ratings=(Rating("rater-1", "pbcs", "a1b2", (1, 2, 3, 4, 5), "upload-1", "crosssum:x"),),
        choices={"systems": ["pbcs", "corank"]},
        budgets={"zh": Budget(50), "en": None},
    )


def test_restored_work_is_written_under_the_same_keys():
    """Under another key, a change would stand beside the old record and not replace it."""
    outbox = Outbox(SavedWork(CommonWork(), {}, {}))
    outbox.note(restore(RECORDS)[0])
    written = {path for path, change in outbox.changes.items() if change.value is not None}
    assert written == set(RECORDS)
