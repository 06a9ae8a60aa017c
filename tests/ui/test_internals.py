"""Streamlit's private names are used in one module. When a release moves one, this says which."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[2]
PRIVATE = {
    "streamlit.runtime:exists": [],
    "streamlit.runtime:get_instance": [],
    "streamlit.runtime:Runtime": ["is_active_session"],
    "streamlit.runtime.scriptrunner:get_script_run_ctx": [],
    "streamlit.runtime.scriptrunner:ScriptRunContext": ["session_id"],
    "streamlit.runtime.state:get_session_state": [],
    "streamlit.runtime.state:SafeSessionState": ["_state"],
}


@pytest.mark.parametrize("name", PRIVATE)
def test_streamlit_still_has(name):
    found = resolve_name(name)
    assert set(PRIVATE[name]) - {*dir(found), *found.__annotations__} == set()


def test_no_other_module_reaches_into_streamlit():
    private = re.compile(r"from streamlit(?!\.typing )|import streamlit\.|\bst\.(runtime|_)")
    paths = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("crosssum/**/*.py")]
    assert [p.name for p in paths if private.search(p.read_text("utf-8"))] == ["internals.py"]
