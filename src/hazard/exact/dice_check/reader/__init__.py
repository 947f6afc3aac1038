"""The reader of files of throws. It keeps three rules.

1. Every row that is not empty is counted, or is reported as passed over.
2. What the header or the values contradict is refused, and never taken by its position.
3. Options are suggested only if they read the whole file and keep its dice apart.
"""
