"""Start the app."""

import os
from threading import Thread

import click

from crosssum.folders import APP_FOLDER
from crosssum.pipeline import summarize
from crosssum.samples import SAMPLES, prepared_sample


@click.command()
@click.option("--host", default="localhost", help="0.0.0.0 serves a whole room, with no login.")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: 8501, or the next free one]")
@click.option("--browser/--no-browser", default=True, help="Open the app in a browser.")
@click.option(
    "--allow-download", is_flag=True, help="Let a room's visitors fetch the neural model."
)
def app(host: str, port: int | None, browser: bool, allow_download: bool) -> None:
    """Serve the app."""
    from streamlit.web.cli import main as streamlit  # slow to import, and not always needed

    if allow_download:
        os.environ["CROSSSUM_ALLOW_DOWNLOAD"] = "1"
    arguments = ["run", str(APP_FOLDER / "app.py"), "--server.address", host]
    if port:
        arguments += ["--server.port", str(port)]
    if not browser:
        arguments += ["--server.headless", "true"]
    Thread(target=_warm_up, daemon=True).start()
    streamlit(arguments, prog_name="streamlit")


def _warm_up() -> None:
    """Make the first summary while the browser is still loading the page."""
    summarize(prepared_sample(SAMPLES[0], "zh", "dictionary"))
