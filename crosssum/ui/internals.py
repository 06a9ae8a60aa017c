"""The two things that the app needs of Streamlit, and that have no public form."""

from collections.abc import Callable, MutableMapping
from typing import Any, cast

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import get_session_state


def quiet_state() -> MutableMapping[str, Any]:
    """Reading `st.session_state` ends a superseded run, which may be halfway through an upload."""
    return cast(MutableMapping[str, Any], get_session_state()._state)


def presence() -> Callable[[], bool]:
    """Tells any thread whether the present visitor is still connected."""
    context = get_script_run_ctx()
    session = context.session_id if context else ""
    return lambda: not runtime.exists() or runtime.get_instance().is_active_session(session)
