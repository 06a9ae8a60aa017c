import os
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from crosssum.engine.beta_process import search
from crosssum.engine.variational import infer
from crosssum.errors import InputError
from crosssum.news.length import posterior_of, topic_data, word_data
from tests.clusters import from_texts, random_cluster

needs_gensim = pytest.mark.skipif(not find_spec("gensim"), reason="gensim is not installed")
VECTORS = [word_data, pytest.param(topic_data, marks=needs_gensim)]


def assert_rises(elbo):
    assert np.isfinite(elbo).all()
    assert np.diff(elbo).min() > -1e-6


@pytest.mark.parametrize("represent", VECTORS)
@pytest.mark.parametrize("seed", range(8))
def test_the_elbo_never_falls(represent, seed):
    data = represent(random_cluster(seed, documents=1 + seed % 4, sentences=5))
    gamma, alpha = np.exp(np.random.default_rng(seed).uniform(np.log(0.1), np.log([20, 30])))
    for start in search(data, gamma, alpha), None:
        assert_rises(infer(data, gamma, alpha, start, seed).elbo)


@pytest.mark.parametrize("represent", VECTORS)
def test_the_elbo_rises_on_real_text(ferry, represent):
    data = represent(ferry)
    for start in search(data, 1, 1), None:
        elbo = infer(data, 1, 1, start).elbo
        assert_rises(elbo)
        assert elbo[-1] > elbo[0]


def test_a_warm_start_keeps_the_sentences(ferry):
    data = word_data(ferry)
    fit = search(data, 1, 1)
    warm = infer(data, 1, 1, fit)
    assert set(warm.users) == set(fit.users)


def test_the_seed_decides_a_cold_start(ferry):
    first, again, other = (infer(word_data(ferry), 1, 1, None, seed).elbo for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize("texts", [["Floods."], ["Rivers rose.", "It was so."], ["It was so."]])
@pytest.mark.parametrize("represent", VECTORS)
def test_tiny_clusters(texts, represent):
    cluster = from_texts(*texts)
    if represent is topic_data and texts == ["It was so."]:
        with pytest.raises(InputError, match="no content words"):
            topic_data(cluster)
        return
    data = represent(cluster)
    for start in search(data, 1, 1), None:
        assert_rises(infer(data, 1, 1, start).elbo)


def test_large_clusters_are_refused():
    long = random_cluster(0, documents=1, sentences=1001)
    with pytest.raises(InputError, match="at most 1,000 sentences"):
        topic_data(long)
    for cluster in long, random_cluster(0, documents=31):
        with pytest.raises(InputError, match="at most 30 articles and 700 sentences"):
            posterior_of(word_data(cluster), 1, 1, is_warm=False)


def test_topics_say_what_they_need(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(InputError, match="gensim"):
        topic_data(random_cluster(0))


@needs_gensim
def test_light_topics_are_dropped(typhoon):
    data = topic_data(typhoon)
    assert 1 < data.dimension == data.sentences.shape[1] < 60
    assert np.linalg.norm(data.documents.toarray(), axis=1) == pytest.approx(1)


@needs_gensim
def test_topics_are_the_same_in_another_process():
    code = (
        "from crosssum.news.length import topic_data; from tests.clusters import random_cluster;"
        "print(topic_data(random_cluster(0)).overlap.tolist())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == str(topic_data(random_cluster(0)).overlap.tolist())
