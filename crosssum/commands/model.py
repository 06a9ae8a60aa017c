"""Commands that look after the neural model and the translation cache."""

import click

from crosssum.commands.output import progress_bars
from crosssum.translation import cache
from crosssum.translation.install import install_model


@click.command("download-model")
@click.argument("source", required=False)
def download_model(source: str | None) -> None:
    """Install the neural translator: the publisher's model, or your own folder or .zip."""
    with progress_bars() as progress:
        install_model(source, progress)
    click.echo("The neural model is installed.", err=True)


@click.command("clear-cache")
def clear_cache() -> None:
    """Forget the stored translations. The neural model stays."""
    cache.clear_cache()
    click.echo("The translation cache is empty.", err=True)
