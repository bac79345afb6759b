"""The files that a lesson compiles to. Each is a script, since file:// can load nothing else."""

import hashlib
import json

from dtlab.player.packing import to_json

MOST_BYTES = 60_000_000  # of one lesson's files together


class LessonFiles:
    def __init__(self) -> None:
        self.by_name: dict[str, bytes] = {}  # each holds JSON

    def add(self, name: str, content: object) -> None:
        self._keep(name, to_json(content))

    def add_picture(self, slug: str, content: object) -> str:
        """Its name changes with its content, so equal pictures are one file."""
        text = to_json(content)
        return self._keep(f"{slug}.{hashlib.sha256(text).hexdigest()[:12]}", text)

    def _keep(self, name: str, text: bytes) -> str:
        self.by_name[name] = text
        if sum(map(len, self.by_name.values())) > MOST_BYTES:
            raise ValueError(
                f"The lesson's pictures come to over {MOST_BYTES // 10**6} MB. "
                "Use fewer sliders, or a smaller table."
            )
        return name


def as_script(name: str, content: bytes) -> bytes:
    """What `web/reader/files.js` loads as NAME.js. A browser parses JSON faster than code."""
    return f"dtlabFile({json.dumps(name)},JSON.parse({json.dumps(content.decode())}))".encode()
