"""Tells a corrected lesson or question from a different one that has taken its name.

Work is saved under NAME@FINGERPRINT. A fingerprint has two halves, and a correction changes only
one of them: new wording keeps a question's answer, and a mended answer keeps its wording.
`web/core/fingerprints.js` matches them in the same way.
"""

import hashlib
import json
import string
from collections.abc import Iterable

HALF = 2  # characters; a SCORM package has room for no more
_DIGITS = string.digits + string.ascii_letters


def short_hash(text: str, length: int) -> str:
    digest = hashlib.sha256(text.encode()).digest()
    return "".join(_DIGITS[byte % len(_DIGITS)] for byte in digest[:length])


def fingerprint(one: object, other: object) -> str:
    return "".join(short_hash(json.dumps(half), HALF) for half in (one, other))


def bare_name(saved: str) -> str:
    return saved.partition("@")[0]


def matching(saved: Iterable[str], name: str, wanted: str = "") -> list[str]:
    """The saved names that stand for this one. No fingerprint, on either side, fits any."""

    def fits(found: str) -> bool:
        halves = (slice(HALF), slice(HALF, None))
        return not (found and wanted) or any(found[half] == wanted[half] for half in halves)

    return [each for each in saved if bare_name(each) == name and fits(each.partition("@")[2])]
