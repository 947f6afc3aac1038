"""`hazard serve`: a table in the browser."""

from pathlib import Path
from typing import Annotated

import typer

from hazard.core.errors import HazardError


def command(
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Where to listen. By default, this computer only."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port; 0 takes any free one.")
    ] = 8000,
    db: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The database. By default it is in your data folder."),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let friends on your network join; shows a QR code.")
    ] = False,
    url: Annotated[
        str | None,
        typer.Option(
            "--url",
            metavar="URL",
            help="The address that people use, which a proxy needs: https://dice.example.org/",
        ),
    ] = None,
) -> None:
    """Host tables that friends join from their browsers."""
    from platformdirs import user_data_path

    from hazard.web.server import serve

    if db is None:
        try:
            db = user_data_path("hazard", appauthor=False, ensure_exists=True) / "tables.sqlite"
        except OSError as error:
            told = f"cannot make your data folder ({error.strerror}); name a database with --db"
            raise HazardError("bad-database", told) from error
    serve(db, host or ("0.0.0.0" if lan else "127.0.0.1"), port, url=url)
