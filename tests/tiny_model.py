"""A one-layer Marian model with hand-set weights, packed as OPUS-MT packs its own.

It is a cipher, not a translator: each English piece becomes one Han character, while digits and
punctuation pass through. Half of a vector holds a code for the token and half a code for its
position. At step t the decoder attends to source position t and reads the token's code there.
"""

import hashlib
import io
import json
import shutil
from contextlib import contextmanager
from functools import cache

import numpy as np
import yaml
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from crosssum.workspace.samples import sample_folder
from tests.stand_in import serving

HALF = 64
WIDTH = 2 * HALF
# The halves are interleaved. A processor without VNNI adds neighbouring int8 products in 16 bits,
# which two weights at full scale would overflow (oneDNN's "Nuances of int8 computations").
TOKEN_HALF, POSITION_HALF = [1.0, 0.0], [0.0, 1.0]
WEIGHTS, VOCABULARY = "opus.spm32k-spm32k.transformer.model1.npz", "opus.spm32k-spm32k.vocab.yml"
SETTINGS = {
    "type": "transformer",
    "enc-depth": 1,
    "dec-depth": 1,
    "transformer-heads": 1,
    "transformer-ffn-activation": "swish",
    "transformer-preprocess": "",
    "transformer-postprocess": "dan",
    "transformer-postprocess-emb": "d",
    "transformer-decoder-autoreg": "self-attention",
    "transformer-no-projection": False,
    "transformer-guided-alignment-layer": "last",
}


@contextmanager
def served_model(tmp_path):
    """Serve the archive from localhost, and yield the variables that send the download there."""
    packed = build_archive(tmp_path).read_bytes()
    with serving(lambda request: (200, packed, {})) as address:
        yield {
            "CROSSSUM_MODEL_URL": f"{address}/opus.zip",
            "CROSSSUM_MODEL_SHA256": hashlib.sha256(packed).hexdigest(),
        }


def build_archive(parent, changes=None):
    """Write parent/opus/ and parent/opus.zip. `changes` overrides entries of the cipher."""
    folder = parent / "opus"
    folder.mkdir(parents=True, exist_ok=True)
    table = cipher() | (changes or {})
    vocabulary = list(dict.fromkeys([*table, *table.values()]))
    np.savez(folder / WEIGHTS, **_weights(table, vocabulary))
    lines = [f"{json.dumps(token, ensure_ascii=False)}: {n}" for n, token in enumerate(vocabulary)]
    (folder / VOCABULARY).write_text("\n".join(lines), encoding="utf-8")
    decoder = {"models": [WEIGHTS], "vocabs": [VOCABULARY] * 2, "relative-paths": True}
    (folder / "decoder.yml").write_text(yaml.safe_dump(decoder))
    for name in ("source.spm", "target.spm"):
        (folder / name).write_bytes(pieces().serialized_model_proto())
    shutil.make_archive(folder, "zip", folder)
    return parent / "opus.zip"


@cache
def pieces():
    paths = sorted(sample_folder("typhoon").glob("*.en.txt"))
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter([*lines, *map(chr, range(33, 127))]),
        model_writer=model,
        model_type="bpe",
        vocab_size=800,
        character_coverage=1,
        num_threads=1,
        minloglevel=2,
    )
    return SentencePieceProcessor(model_proto=model.getvalue())


def cipher():
    """The target token for each source token."""
    table = {"</s>": "</s>", "<unk>": "某", ">>cmn_Hans<<": "▁"}
    for n in range(3, len(pieces())):
        piece = pieces().id_to_piece(n)
        common_character = bytes([0xB0 + n // 94, 0xA1 + n % 94]).decode("gb2312")
        table[piece] = common_character if any(map(str.isalpha, piece)) else piece
    return table


def _weights(table, vocabulary):
    random = np.random.default_rng(0)
    signs = np.resize([1.0, -1.0], HALF)  # mean 0 and variance 1: layer norm changes nothing
    tokens = random.permuted(np.tile(signs, (len(vocabulary), 1)), axis=1)
    positions = random.permuted(np.tile(signs, (1100, 1)), axis=1)
    output, bias = np.zeros((WIDTH, len(vocabulary))), np.zeros(len(vocabulary))
    for source, target in table.items():
        output[::2, vocabulary.index(target)] += tokens[vocabulary.index(source)]
    # Keep </s> out of the beam until its own code comes: four early endings would stop the search.
    output[:, 0] *= 4
    bias[0] = -3 * HALF

    weights = {
        "Wemb": np.kron(tokens, TOKEN_HALF) / np.sqrt(WIDTH),
        "decoder_Wemb": np.zeros((len(vocabulary), WIDTH)),
        "Wpos": np.kron(positions, POSITION_HALF),
        "decoder_ff_logit_out_W": output,
        "decoder_ff_logit_out_b": bias,
    }
    for layer in ("encoder_l1_self", "decoder_l1_self", "decoder_l1_context"):
        weights |= _idle(layer, "qkvo", norm="Wo")
    for layer in ("encoder_l1_ffn", "decoder_l1_ffn"):
        weights |= _idle(layer, "12", norm="ffn")
    token_half = np.diag(np.tile(TOKEN_HALF, HALF))
    weights["decoder_l1_context_Wq"] = 10 * np.eye(WIDTH)
    weights["decoder_l1_context_Wk"] = np.eye(WIDTH) - token_half
    weights["decoder_l1_context_Wv"] = token_half
    weights["decoder_l1_context_Wo"] = np.sqrt(2) * np.eye(WIDTH)

    settings = np.frombuffer(yaml.safe_dump(SETTINGS).encode() + b"\0", dtype=np.int8)
    return {"special:model.yml": settings} | {k: v.astype(np.float32) for k, v in weights.items()}


def _idle(layer, matrices, norm):
    """A layer that adds nothing to its input."""
    return {
        **{f"{layer}_W{name}": np.zeros((WIDTH, WIDTH)) for name in matrices},
        **{f"{layer}_b{name}": np.zeros((1, WIDTH)) for name in matrices},
        f"{layer}_{norm}_ln_scale": np.ones((1, WIDTH)),
        f"{layer}_{norm}_ln_bias": np.zeros((1, WIDTH)),
    }
