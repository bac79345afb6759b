"""A room with no server around it, and a lesson that has one of each kind of moment."""

import csv
import gzip
import io
import json
import secrets

from dtlab.lessons.source import from_memory
from dtlab.room import answering, events, gradebook, pacing
from dtlab.room.live import load
from dtlab.room.opening import open_room
from dtlab.room.pictures import IssuedPictures
from dtlab.room.site import JoinAddress
from dtlab.room.store import room_store
from dtlab.room.views import RoomViews

ADDRESS = JoinAddress("http://school.example")
TEXT = """---
title: Seeds
table: loans
---

## Mix

::: number gini
Three and one: what is the Gini impurity?

- [x] 0.375 -- PRAISE
- [ ] 0.811 -- entropy-for-gini
- [ ] 0.625 -- not-subtracted

EXPLANATION
:::

## Stop

![The loans](/grow?step=0&show=tree,rows)

::: choice why hold
Why does it stop?

- [ ] Depth -- No limit was set. -- blamed the depth
- [x] Purity
:::

HELD PASSAGE

## Cut

![The loans](/grow?features=credit_score&step=0&show=rows)

::: cut where column=credit_score
Where is the LAST STOP's cut?
:::
"""
SOURCE = from_memory("seeds.md", TEXT, {})


class Classroom:
    def __init__(self, source=SOURCE, names=("Ada", "Bo", "Cy"), asks_id=False):
        self.room = load(open_room(source, asks_id))
        self.pictures = IssuedPictures(self.room.code)
        for name in names:
            self.join(name)
        self.teacher("lobby", 0)

    def happen(self, happened):
        for event in happened:
            self.room.apply(event, 1000.0)
        texts = [events.encode(event, 1000.0) for event in happened]
        room_store().append(self.room.code, texts, self.room.pace.closed)

    def join(self, name, student_id=""):
        self.happen(answering.join(self.room, secrets.token_hex(16), name, student_id))

    def teacher(self, name, value="", times=1):
        for _ in range(times):
            self.happen(pacing.COMMANDS[name](self.room, str(value)))

    def answer(self, learner, question, text, receipt=""):
        who, turn = self.room.learners[learner], self.room.asking[question].round
        receipt = receipt or secrets.token_hex(8)
        self.happen(answering.answer(self.room, who, question, text, turn, receipt))

    def phone(self, learner):
        return RoomViews(self.room, self.pictures).learner(self.room.learners[learner])

    def projector(self):
        return RoomViews(self.room, self.pictures).projector(ADDRESS)

    def board(self, view):
        return self.boards(view)["boards"][0]

    def boards(self, view):
        """Those of a view's picture, fetched as a browser would."""
        name = view["content"]["passages"][-1]["picture"]["file"]
        script = gzip.decompress(self.pictures.script(name)).decode()
        return json.loads(json.loads(script.partition("JSON.parse(")[2].removesuffix("))")))


def totals(room):
    text = gradebook.files(load(room.code))["marks-gradebook.csv"].decode("utf-8-sig")
    return {row["learner"]: int(row["total"]) for row in csv.DictReader(io.StringIO(text))}


def tagged(value, attribute):
    """Every element in a board that has this attribute."""
    if isinstance(value, dict) and attribute in value.get("attrs", {}):
        yield value
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from tagged(part, attribute)
