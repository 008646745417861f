"""Rewrites lookalikes.txt after the built-in words have changed.

python tests/language/make_lookalikes.py /usr/share/dict/american-english
"""

import sys
import textwrap
from pathlib import Path

from playground.contract.vocabulary import DEFAULT_VOCABULARY
from playground.language import spelling
from playground.language.lexicon import lexicon_of

HEADER = """\
# English words one slip away from a built-in word. Typo repair leaves them alone.
# Written by tests/language/make_lookalikes.py from the SCOWL word list (Debian's wamerican).
#
# Copyright 2000-2011 by Kevin Atkinson. Permission to use, copy, modify, distribute and sell these word lists, the
# associated scripts, the output created from the scripts, and its documentation for any purpose is hereby granted
# without fee, provided that the above copyright notice appears in all copies and that both that copyright notice and
# this permission notice appear in supporting documentation. Kevin Atkinson makes no representations about the
# suitability of this array for any purpose. It is provided "as is" without express or implied warranty.
"""

if __name__ == "__main__":
    known = lexicon_of(DEFAULT_VOCABULARY).words
    english = {word for word in Path(sys.argv[1]).read_text().split() if word.isalpha() and word.islower()}
    near = sorted(word for word in english - known if any(spelling.corrections(word, known)))
    Path(spelling.__file__).with_name("lookalikes.txt").write_text(HEADER + textwrap.fill(" ".join(near), 120) + "\n")
