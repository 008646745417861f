"""What is stored, as models of its own. Nothing here imports a live record, so no change to one alters a format.

`scenes`, `moves`, `events`, `boards`, `steps` and `documents` are the current format: `StoredX` stores the live `X`,
field for field. A value that equals its default is left out, so a default must never change once it is released.
`format_1` upgrades what the first release wrote.
"""

FORMAT = 2
"""Of run files and of the store."""
