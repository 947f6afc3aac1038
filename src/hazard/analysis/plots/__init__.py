"""The commands' pictures, one module a command."""
