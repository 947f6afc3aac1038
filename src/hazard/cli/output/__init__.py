"""What the commands print: tables, JSON and CSV."""
