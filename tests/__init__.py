"""A package, so that test helpers are found ahead of any installed package of this name."""
