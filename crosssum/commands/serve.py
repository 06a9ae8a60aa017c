"""Start the app."""

import os
import subprocess
import sys

import click

from crosssum.folders import APP_FOLDER


@click.command()
@click.option("--host", default="localhost", help="0.0.0.0 serves a whole room, with no login.")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: 8501, or the next free one]")
@click.option("--browser/--no-browser", default=True, help="Open the app in a browser.")
@click.option(
    "--allow-download", is_flag=True, help="Let a room's visitors fetch the neural model."
)
def app(host: str, port: int | None, browser: bool, allow_download: bool) -> None:
    """Serve the app."""
    if allow_download:
        os.environ["CROSSSUM_ALLOW_DOWNLOAD"] = "1"
    command = [sys.executable, "-m", "streamlit", "run", str(APP_FOLDER / "app.py")]
    command += ["--server.address", host]
    if port:
        command += ["--server.port", str(port)]
    if not browser:
        command += ["--server.headless", "true"]
    if sys.platform == "win32":  # where exec would detach the server from its console
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
