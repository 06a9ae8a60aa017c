"""Results that follow from a cluster are worked out once, and forgotten when the cluster is."""

import weakref
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from crosssum.cluster import Cluster

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def once_per_cluster(
    function: Callable[Concatenate[Cluster, _Arguments], _Result], most: int = 48
) -> Callable[Concatenate[Cluster, _Arguments], _Result]:
    """Keep each cluster's `most` recent results. One that held its cluster would keep it for ever."""
    caches: dict[int, Callable[..., _Result]] = {}  # by identity: hashing a cluster reads all of it

    def new_cache(cluster: Cluster) -> Callable[..., _Result]:
        alive: Callable[[], Any] = weakref.ref(cluster)
        weakref.finalize(cluster, caches.pop, id(cluster), None)
        return lru_cache(most)(lambda *args, **kwargs: function(alive(), *args, **kwargs))

    @wraps(function)
    def remembered(cluster: Cluster, /, *args: Any, **kwargs: Any) -> _Result:
        if id(cluster) not in caches:
            caches[id(cluster)] = new_cache(cluster)
        return caches[id(cluster)](*args, **kwargs)

    return remembered
