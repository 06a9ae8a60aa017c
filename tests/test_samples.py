import pytest

from crosssum.workspace import samples


def test_a_prepared_sample_comes_from_the_disk_unless_its_file_is_cut(tmp_path, monkeypatch, ferry):
    monkeypatch.setenv("CROSSSUM_CACHE", str(tmp_path))

    def after_a_restart():
        samples._prepared.cache_clear()
        return samples.prepared_sample("ferry", "zh")

    assert after_a_restart() == ferry
    with monkeypatch.context() as patched:
        patched.setattr(samples, "load", lambda *_: pytest.fail("it was prepared again"))
        assert after_a_restart() == ferry
    [stored] = tmp_path.glob("sample-*")
    stored.write_bytes(stored.read_bytes()[:500])
    assert after_a_restart() == ferry
