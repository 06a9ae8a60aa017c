import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import ctranslate2
import pytest
import requests
from click.testing import CliRunner

from crosssum.cli import download_model
from crosssum.errors import InputError
from crosssum.translation import chat, find_translator, install
from crosssum.translation.install import install_model, installed_folder
from crosssum.translation.neural import Model, punctuate
from tests.stand_in import serving, socks_proxy, use_proxy
from tests.tiny_model import build_archive, cipher, pieces, served_model


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSSUM_CACHE", str(tmp_path / "cache"))
    with served_model(tmp_path) as environment:
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        yield tmp_path / "cache" / "models"


def enciphered(english):
    table = cipher()
    return "".join(table[p] for p in pieces().encode(english, out_type=str)).replace("▁", " ")


def translate(*sentences):
    return find_translator("neural").translate(sentences)


def refused(models, reason, source=None):
    with pytest.raises(InputError, match=reason):
        install_model(source and str(source))
    assert installed_folder() is None
    assert {path.name for path in models.iterdir()} <= {"lock"}


def test_the_command_downloads_the_model_and_it_is_then_used():
    assert find_translator("auto").name == "dictionary"
    result = CliRunner().invoke(download_model)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Downloading the model" in result.stderr
    assert find_translator("auto").name == "neural"
    sentences = ["Crews found 1,200 homes under water, and left.", "Was the road shut?"]
    assert translate(*sentences) == [punctuate(enciphered(s)) for s in sentences]


def test_each_part_of_a_quotation_is_sent_alone_and_kept(monkeypatch):
    install_model()
    sent, real = [], Model.translate
    monkeypatch.setattr(Model, "translate", lambda m, parts: sent.append(parts) or real(m, parts))
    (chinese,) = translate("“The dam broke. Nine died. Roads are shut,” she said.")
    assert sent[-1] == ['"The dam broke.', "Nine died.", 'Roads are shut," she said.']
    assert chinese == punctuate("".join(map(enciphered, sent[-1])))


def test_a_repeated_or_empty_part_spoils_only_its_own_sentence(tmp_path):
    install_model(str(build_archive(tmp_path, {"Z": "更新更新更新", "Q": "▁▁"})))
    *spoiled, good = translate("The dam broke. Plan Z failed.", "Q", "The dam broke.")
    assert spoiled == ["", ""]
    assert good == punctuate(enciphered("The dam broke."))


def test_threads_share_a_model():
    install_model()
    sentences = [f"Crews reached {n} towns." for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert [chinese for (chinese,) in pool.map(translate, sentences)] == translate(*sentences)


def test_a_gpu_that_fails_gives_way_to_the_cpu(monkeypatch):
    real = ctranslate2.Translator

    def cpu_only(path, device, **options):
        if device != "cpu":
            raise RuntimeError("CUDA failed")
        return real(path, device, **options)

    monkeypatch.setattr(ctranslate2, "Translator", cpu_only)
    install_model()
    assert translate("The dam broke.") == [punctuate(enciphered("The dam broke."))]


def test_identity_follows_the_weights_and_old_models_are_removed(tmp_path, models):
    nested = shutil.make_archive(tmp_path / "nested", "zip", tmp_path, "opus")
    identities = []
    for source in (tmp_path / "opus", nested, build_archive(tmp_path / "other", {"Z": "零"})):
        install_model(str(source))
        identities.append(find_translator("neural").identity)
    assert identities[0] == identities[1] != identities[2]
    assert [path for path in models.iterdir() if path.is_dir()] == [installed_folder()]


def test_a_wrong_checksum(models, monkeypatch):
    monkeypatch.delenv("CROSSSUM_MODEL_SHA256")
    refused(models, "checksum")


@pytest.mark.parametrize("reply", [(404, b"", {}), (200, b"PK", {"Content-Length": 5000})])
def test_a_failed_or_cut_download(models, monkeypatch, reply):
    with serving(lambda request: reply) as address:
        monkeypatch.setenv("CROSSSUM_MODEL_URL", address)
        refused(models, "Try again")


def test_a_model_past_the_size_limit(tmp_path, models, monkeypatch):
    monkeypatch.setattr(install, "MOST_BYTES", 1000)
    refused(models, "larger than")
    refused(models, "larger than", tmp_path / "opus.zip")


def test_sources_that_are_not_a_model(tmp_path, models):
    refused(models, "no file or folder", tmp_path / "absent")
    refused(models, "could not be converted", tmp_path / "opus" / "source.spm")
    (tmp_path / "opus" / "source.spm").write_text("damaged")
    refused(models, "could not be converted", tmp_path / "opus")


def test_paths_that_leave_the_folder(tmp_path, models):
    (tmp_path / "opus" / "decoder.yml").write_text("{models: [../a.npz], vocabs: [a.yml]}")
    refused(models, "outside", tmp_path / "opus")
    with zipfile.ZipFile(tmp_path / "opus.zip", "a") as packed:
        packed.writestr("../../stray.txt", "")
    install_model(str(tmp_path / "opus.zip"))
    assert not list(tmp_path.rglob("stray.txt"))


def test_a_failed_trial_keeps_the_earlier_model(tmp_path):
    install_model()
    earlier = installed_folder()
    english_to_english = build_archive(tmp_path / "copier", {piece: piece for piece in cipher()})
    with pytest.raises(InputError, match="trial sentence"):
        install_model(str(english_to_english))
    assert earlier and installed_folder() == earlier


def test_a_second_install_is_refused_and_an_interrupted_one_installs_nothing(models):
    def meddle(doing, done, total):
        with pytest.raises(InputError, match="already"):
            install_model()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install_model(progress=meddle)
    assert not any(path.is_dir() for path in models.iterdir())
    install_model()
    assert installed_folder()


@pytest.mark.parametrize("name", ["model.bin", "source.spm"])
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]]
)
def test_a_damaged_model_is_a_message(name, damage):
    install_model()
    path = installed_folder() / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match="files are damaged"):
        translate("The dam broke.")


def test_stray_files_do_not_hide_the_model(models):
    install_model()
    for path in models / "current", installed_folder() / ".DS_Store":
        path.write_bytes(b"\xff")
    assert translate("The dam broke.") == [punctuate(enciphered("The dam broke."))]


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ('她说: "大坝垮了, 九人死亡."', "她说：“大坝垮了，九人死亡。”"),
        ("7:30, 损失 1,200.5 美元 (约数)!", "7:30，损失1,200.5美元（约数）！"),
        ("U.S. Army 到了 Port Ann.", "U.S. Army到了Port Ann。"),
        ('"等等...', "“等等……"),
        ('路断了," 她说.', "路断了，”她说。"),
    ],
)
def test_chinese_punctuation(raw, expected):
    assert punctuate(raw) == expected


def test_a_download_in_small_pieces_is_measured_truly(tmp_path, monkeypatch):
    size, steps, real = (tmp_path / "opus.zip").stat().st_size, [], requests.Response.iter_content
    monkeypatch.setattr(requests.Response, "iter_content", lambda r, chunk_size: real(r, 1000))
    install_model(progress=lambda *step: steps.append(step))
    assert (steps[0][1:], steps[-3][1:]) == ((1000, size), (size, size))


def test_a_download_reports_its_size(tmp_path):
    size, steps = (tmp_path / "opus.zip").stat().st_size, []
    install_model(progress=lambda *step: steps.append(step))
    assert steps[0] == ("Downloading the model", 2**16, size)


@pytest.mark.parametrize("local", [True, False])
def test_only_a_download_from_elsewhere_uses_the_proxy(monkeypatch, local):
    if not local:
        monkeypatch.setattr(chat, "is_local", lambda url: False)
    with socks_proxy() as proxy:
        use_proxy(monkeypatch, "ALL_PROXY", f"socks5://{proxy.address}")
        install_model()
    assert installed_folder() and len(proxy.ports) == (not local)


def test_output_that_stops_at_a_comma_is_translated_clause_by_clause(monkeypatch):
    def stopping(model, parts):
        return ["".join(text.partition(", ")[:2]).strip() for text in real(model, parts)]

    install_model()
    real, sentence = Model.translate, "The dam broke, 1,200 homes were lost, a spokesman said."
    monkeypatch.setattr(Model, "translate", stopping)
    assert translate(sentence) == [punctuate(enciphered(sentence))]
    monkeypatch.setattr(Model, "translate", lambda model, parts: ["发言人表示,"] * len(parts))
    assert translate("A spokesman said that the dam broke during the night on Monday.") == [""]
