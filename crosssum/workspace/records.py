"""A workspace's JSON in small records, each under its path, and back.

Every sentence, pin, run and rating has a record of its own, so two writers who change different
things never overwrite each other.

>>> records = as_records({"focus": "fog", "edits": {"pinned": [["01", 2]]}}, "settings/")
>>> records["settings/focus"], len(records)
('"fog"', 3)
>>> from_records(records)
{'settings': {'focus': 'fog', 'edits': {'pinned': [['01', 2]]}}}
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any

Records = dict[str, str]

_BRANCHES = ("settings", "edits", "brief")
# For each list, the fields by which an item is known while it changes. With none, all of it.
_LISTS: dict[str, tuple[str | int, ...]] = {
    "documents": ("name",),
    "sentences": ("english",),  # or, with no English, by its place among those that have none
    "lines": ("place",),
    "sources": ("article",),
    "emphasis": (0,),
    "systems": (0, 1),
    **dict.fromkeys(("pinned", "banned", "forced", "runs", "ratings", "references"), ()),
}
_ORDER = "order"


def as_records(content: Mapping[str, Any], path: str = "") -> Records:
    records: Records = {}
    for name, value in content.items():
        if name in _BRANCHES:
            records |= as_records(value, f"{path}{name}/")
        elif name in _LISTS:
            items = dict(zip(_keys(value, _LISTS[name]), value, strict=True))
            records[f"{path}{name}/{_ORDER}"] = json.dumps(list(items))
            if name == "documents":
                for key, document in items.items():
                    records |= as_records(document, f"{path}{name}/{key}/")
            else:
                records |= as_records(items, f"{path}{name}/")
        else:
            records[path + name] = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return records


def _keys(items: Iterable[Any], fields: tuple[str | int, ...]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for item in items:
        known_by = json.dumps([item[field] for field in fields] or item)
        seen[known_by] += 1
        yield sha256(f"{known_by}{seen[known_by]}".encode()).hexdigest()[:12]


def from_records(records: Mapping[str, str]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for path, value in records.items():
        *above, name = path.split("/")
        branch = tree
        for step in above:
            branch = branch.setdefault(step, {})
        branch[name] = value
    return {name: _joined(name, branch) for name, branch in tree.items()}


def _joined(name: str, branch: str | dict[str, Any]) -> Any:
    if isinstance(branch, str):
        return json.loads(branch)
    items = {key: _joined(key, item) for key, item in branch.items()}
    if name not in _LISTS:
        return items
    # The order is the last writer's. What another has added comes after it.
    order = items.pop(_ORDER, [])
    return [items[key] for key in dict.fromkeys([*order, *items]) if key in items]
