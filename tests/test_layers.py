"""Data flows one way, and so do imports."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "crosssum"
# Each may import only itself and those before it.
LAYERS = """
    engine version errors cluster cache settings text news reading translation
    preparation pipeline workspace lab ui commands cli api __init__ __main__
"""
MODULES = sorted(PACKAGE.rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def layer_of(path):
    return Path(path.relative_to(PACKAGE).parts[0]).stem


def test_a_stage_imports_only_the_stages_before_it():
    order = LAYERS.split()
    backwards = [
        (str(path), ".".join(name))
        for path in MODULES
        for name in imports(path)
        if name[0] == "crosssum" and order.index(name[1]) > order.index(layer_of(path))
    ]
    assert backwards == []


@pytest.mark.parametrize("library", ["streamlit", "plotly"])
def test_only_the_interface_imports_its_libraries(library):
    assert {layer_of(p) for p in MODULES if any(name[0] == library for name in imports(p))} == {
        "ui"
    }


def test_the_engines_tests_need_nothing_outside_it():
    names = [name for path in Path(__file__).parent.glob("engine/*.py") for name in imports(path)]
    assert {name[1] for name in names if name[0] in ("crosssum", "tests")} == {"engine"}
