"""A lesson link: a page with every value spelled out, so that no later default can alter it."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import segno

from dtlab.data import holdout
from dtlab.data.catalogue import ENTRIES
from dtlab.lab import settings
from dtlab.lab.lab import Resolved
from dtlab.lab.settings import Param, to_text

VERSION = settings.Param(
    "v", "1", "1: a newer release made this link", settings.choice("", "1", "1").read
)
UNTIL = settings.integer("until", None, 0, 10**9)  # the last step that a lesson's picture reaches
# These say how a page is shown and not what it shows, so they are left out when unused.
FRAMING = ("task", "hide", "present", "guess", "show", "vary", "talk", "stop")


@dataclass(frozen=True)
class Link:
    page: str  # without the slash
    query: Mapping[str, str]

    @classmethod
    def read(cls, address: str) -> "Link":
        parts = urlsplit(address)
        return cls(parts.path.strip("/"), dict(parse_qsl(parts.query, keep_blank_values=True)))

    def __str__(self) -> str:
        return f"/{self.page}?{urlencode(self.query, safe=',')}"

    def but(self, **changes: object) -> "Link":
        """With other values. None removes one."""
        query = dict(self.query)
        for name, value in changes.items():
            if value is None or (name in FRAMING and not value):
                query.pop(name, None)
            else:
                query[name] = to_text(value)
        return Link(self.page, query)

    def value(self, param: Param[Any]) -> Any:
        return settings.parse(self.query, [param])[0].get(param.name, param.default)


def starters() -> dict[str, Link]:
    """By page, a link that is ready to share with no setting up."""
    lines = Path(__file__).with_name("starters.txt").read_text(encoding="utf-8").splitlines()
    return {link.page: link for link in map(Link.read, lines)}


def spelled_out(
    page: str, query: Mapping[str, str], resolved: Resolved | None, params: Iterable[Param[Any]]
) -> Link:
    """The link to a page that was given `query` and read its own `params` from it."""
    shared = _shared_values(resolved) if resolved else {}
    link = Link(page, {VERSION.name: VERSION.default} | {n: to_text(v) for n, v in shared.items()})
    asked = Link(page, query)
    own = {param.name: _text_in_use(asked, param) for param in params}
    if own.get("opened") != "1":  # the teacher's own look must not unseal a learner's test rows
        own["opened"] = None
    return link.but(**own).but(talk=None, stop=None)


def _text_in_use(asked: Link, param: Param[Any]) -> object:
    value = asked.value(param)
    if value != param.default:
        return asked.query[param.name]
    return None if value in ("", ()) else value  # nothing chosen, which some cannot spell


def _shared_values(resolved: Resolved) -> dict[str, Any]:
    values = dict(resolved.values)
    if values["holdout"] is None:
        values["holdout"] = holdout.default_share(len(resolved.table.target))
    if values["held_as"] == "both":  # what a link that does not name it always means
        del values["held_as"]
    entry = ENTRIES.get(values["dataset"])
    for name in ("size", "noise"):
        if entry is None or not entry.generated:
            del values[name]
        elif values[name] is None:
            values[name] = getattr(entry, name)
    return values


def qr_png(address: str) -> bytes | None:
    """None if the address is too long for a QR code."""
    try:
        code = segno.make_qr(address, error="l")
    except segno.DataOverflowError:
        return None
    image = io.BytesIO()
    code.save(image, kind="png", scale=12)
    return image.getvalue()
