"""Start Streamlit in this process, which has the engine imported already."""

from threading import Thread

from streamlit.web.cli import main as streamlit

from crosssum.folders import APP_FOLDER
from crosssum.pipeline import summarize
from crosssum.workspace.samples import SAMPLES, prepared_sample


def launch(host: str, port: int | None, browser: bool) -> None:
    arguments = ["run", str(APP_FOLDER / "app.py"), "--server.address", host]
    if port:
        arguments += ["--server.port", str(port)]
    if not browser:
        arguments += ["--server.headless", "true"]
    Thread(target=_warm_up, daemon=True).start()
    streamlit(arguments, prog_name="streamlit")


def _warm_up() -> None:
    """Make the first summary while the browser is still loading the page."""
    summarize(prepared_sample(SAMPLES[0], "zh"))
