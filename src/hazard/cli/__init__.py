"""The `hazard` command: one module a subcommand, each importing what it needs when run."""
