"""Where a room's pages are. Each lies directly under the app's root."""

from typing import NamedTuple

LEARNER, PROJECTOR, TEACHER = "room", "room-projector", "room-teacher"
FOLDER = "dtlab-room"
SOCKET = f"{FOLDER}/socket"
SIGN_IN = f"{FOLDER}/key"


class JoinAddress(NamedTuple):
    base: str  # of the app, as a phone reaches it
    warning: str = ""

    @property
    def typed(self) -> str:
        return f"{self.base.removeprefix('http://').removeprefix('https://')}/{LEARNER}"

    def link(self, code: str) -> str:
        return f"{self.base}/{LEARNER}?code={code}"
