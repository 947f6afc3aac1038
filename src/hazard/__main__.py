"""`python -m hazard` is the `hazard` command."""

from hazard.cli.app import main

main()
