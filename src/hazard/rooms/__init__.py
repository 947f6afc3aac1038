"""The authority for tables. It needs no server: its store and its clock are passed in."""
