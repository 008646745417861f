"""The stage rules: immutable states, the moves that change them, and the tree of a run. Start at `step.py`."""
