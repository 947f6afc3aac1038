"""The reader of files of throws, which keeps the three rules in docs/checking-dice.md."""
