"""What a phone and the projector are sent. Whatever is not put in here, they cannot know."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import cast

import segno

from dtlab.exercises.answer_key import AnswerKey, choice_key
from dtlab.lessons.compiled import (
    SHOWN,
    Awaiting,
    LessonQuestion,
    LessonStop,
    Passage,
    PictureRef,
    Solution,
)
from dtlab.lessons.compiler import questions_of
from dtlab.room import answering, pacing
from dtlab.room.events import AskingPhase
from dtlab.room.messages import (
    DoorView,
    LearnerView,
    ProjectorView,
    SentStanding,
    SentTry,
    StopView,
)
from dtlab.room.moments import QuestionPictures
from dtlab.room.pictures import IssuedPictures
from dtlab.room.room import GivenAnswer, Participant, Room
from dtlab.room.site import JoinAddress
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import count_of

_BLANK: Solution = {"key": choice_key([]), "answer": "", "label": "", "explanation": ""}


def door(room: Room, learner: Participant | None) -> DoorView:
    title = room.entry.title
    if learner or room.pace.closed:
        said = "Your teacher has removed you from this room." if learner else answering.CLOSED
        return {"kind": "door", "asks": "nothing", "title": title, "said": said}
    if room.entry.asks_id:
        return {"kind": "door", "asks": "name and ID", "title": title, "said": ""}
    return {"kind": "door", "asks": "name", "title": title, "said": ""}


class RoomViews:
    """For one state of a room."""

    def __init__(self, room: Room, pictures: IssuedPictures) -> None:
        self.room, self.pictures, self.moments = room, pictures, QuestionPictures(room, pictures)

    def learner(self, learner: Participant) -> LearnerView:
        room, stop = self.room, self.room.stop_of(learner)
        follows = room.pace.led and not room.pace.closed
        content = self._content(stop, learner, lambda asked: self.moments.on_phone(asked, learner))
        asked = questions_of(content) if content else []
        standings = {each["id"]: self._standing(learner, each["id"]) for each in asked}
        notice = "Following your teacher" if follows else ""
        return {
            **self._stop(stop, content, standings, "" if content else self._own_ending(learner)),
            "kind": "learner",
            "step": room.pace.step if follows else -1,
            "name": learner.name,
            "follows": follows,
            "notice": answering.CLOSED if room.pace.closed else notice,
        }

    def projector(self, address: JoinAddress) -> ProjectorView:
        room, current = self.room, self.room.current
        moment = self.moments.on_projector(current) if current else None
        content = self._content(room.pace.stop, None, self._on_show(current, moment))
        asked = [each["id"] for each in (questions_of(content) if content else [])]
        standings = {name: self._class_standing(name) for name in asked}
        ending = el("p.lead", f"{count_of(len(room.present), 'learner')} took part.")
        how = ["Join at ", bold(address.typed), " with the code ", bold(room.code)]
        return {
            **self._stop(room.pace.stop, content, standings, ending),
            "kind": "projector",
            "question": current["id"] if current else "".join(asked[-1:]),
            "tallied": moment is not None,
            "again": pacing.can_ask_again(room),
            "address": answering.CLOSED if room.pace.closed else how,
            "lobby": _lobby(room, address) if room.pace.lobby else "",
        }

    def _on_show(
        self, current: LessonQuestion | None, moment: PictureRef | None
    ) -> Callable[[LessonQuestion], PictureRef | None]:
        """A tree that has been grown keeps its result, and any other tally leaves once passed."""

        def picture(question: LessonQuestion) -> PictureRef | None:
            if question is current:
                return moment
            is_game = question["id"] in self.room.lesson.games
            return self.moments.on_projector(question) if is_game and not moment else None

        return picture

    def _stop(
        self,
        stop: int,
        content: LessonStop | None,
        standings: dict[str, SentStanding],
        ending: Markup,
    ) -> StopView:
        entry = self.room.entry
        return {
            "slug": entry.slug,
            "title": entry.title,
            "stops": len(self.room.lesson.stops),
            "stop": stop,
            "step": self.room.pace.step,
            "content": content,
            "standings": standings,
            "ending": ending,
        }

    def _content(
        self,
        stop: int,
        learner: Participant | None,
        moment: Callable[[LessonQuestion], PictureRef | None],
    ) -> LessonStop | None:
        if stop > len(self.room.lesson.stops):
            return None
        whole = self.room.lesson.stops[stop - 1]
        passages = whole["passages"][: self.room.open_passages(stop, learner)]
        sent = list(map(_without_secrets, passages))
        last = passages[-1]  # the reader shows no other passage's picture
        asked = (block["question"] for block in last["blocks"] if block["question"])
        own = next(filter(None, map(moment, asked)), None)
        sent[-1]["picture"] = own or (last["picture"] and self.pictures.stored(last["picture"]))
        return {"heading": whole["heading"], "passages": sent}

    def _standing(self, learner: Participant, name: str) -> SentStanding:
        room, question = self.room, self.room.lesson.by_id[name]
        asking, attempts = room.asking[name], room.attempts(learner, question)
        revealed = asking.phase >= AskingPhase.REVEALED
        marked = [*attempts.marked, *[attempts.hidden] * revealed]
        settled = revealed or attempts.finished
        waits = not settled and (room.pace.led or room.pace.closed)
        return {
            "round": asking.round,
            "tries": [_try(each) for each in marked if each and each.text != SHOWN],
            "settled": settled,
            "solution": _solution(question) if settled else None,
            "awaiting": self._awaiting(learner, name, attempts.hidden) if waits else None,
        }

    def _awaiting(self, learner: Participant, name: str, given: GivenAnswer | None) -> Awaiting:
        room, text = self.room, given.text if given else ""
        is_open = room.asking[name].phase == AskingPhase.OPEN and not room.pace.closed
        if tree := pacing.class_tree(room, name):
            text = room.vote(learner, name, tree.onward)
        elif game := room.lesson.games.get(name):
            text = learner.tree(name) * game.is_finished(learner.tree(name))
        if is_open:
            again = "This question is asked again." * (room.asking[name].round > 1)
            note = "Your answer is saved. You can change it until it is shown." if text else again
        else:
            note = ("Your answer is saved. " if text else "") + "This question is closed."
        return {"text": text, "note": note, "open": is_open}

    def _class_standing(self, name: str) -> SentStanding:
        room, asking = self.room, self.room.asking[name]
        revealed = asking.phase >= AskingPhase.REVEALED
        count = f"{pacing.n_answered(room, name):,} of {len(room.present):,} have answered"
        note = f"{count}{' again' * (asking.round > 1)}." * (asking.phase == AskingPhase.OPEN)
        return {
            "round": asking.round,
            "tries": [],
            "settled": revealed,
            "solution": _solution(room.lesson.by_id[name]) if revealed else None,
            "awaiting": None if revealed else {"text": "", "note": note, "open": False},
        }

    def _own_ending(self, learner: Participant) -> Markup:
        """A question that the teacher has not revealed counts for nothing yet."""
        room, right = self.room, 0
        for item in room.lesson.review:
            hidden = room.attempts(learner, room.lesson.by_id[item["question"]]).hidden
            told = room.asking[item["question"]].told
            given = learner.answers.get(item["question"], ())
            right += any(g.mark.right and g.counts and (told or not hidden) for g in given)
        marked = len(room.lesson.review)
        score = f"You got {right} of {count_of(marked, 'marked question')} right. " * bool(marked)
        return el(
            "p.lead", f"{score}Your teacher has your answers, so there is nothing to hand in."
        )


def _without_secrets(passage: Passage) -> Passage:
    return {
        "picture": None,
        "blocks": [
            {
                "prose": block["prose"],
                "question": block["question"] and {**block["question"], "solution": _BLANK},
            }
            for block in passage["blocks"]
        ],
    }


def _solution(question: LessonQuestion) -> Solution:
    """Its key keeps only the right answers, which the reader ticks and explains."""
    key = question["solution"]["key"]
    right = [entry for entry in key["entries"] if entry["right"]]
    return {**question["solution"], "key": cast("AnswerKey", {**key, "entries": right})}


def _try(given: GivenAnswer) -> SentTry:
    right, _, feedback, readable = given.mark
    return {
        "text": given.text,
        "mark": {"right": right, "mistake": "", "feedback": feedback, "readable": readable},
    }


@cache
def _qr(link: str) -> str:
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", border=3, omitsize=True)


def _lobby(room: Room, address: JoinAddress) -> Markup:
    how = [
        el("h1", room.entry.title),
        el("p", "Scan the code, or go to ", bold(address.typed), " and type"),
        el("p.room-code", room.code),
        el("p.joined", f"{count_of(len(room.present), 'learner')} in the room", role="status"),
        el("p.warning", address.warning) if address.warning else "",
        "" if room.pace.led else _spread(room),
    ]
    qr = el("img", src=_qr(address.link(room.code)), alt="A QR code of the room's address")
    return [el("div", how), qr]


def _spread(room: Room) -> Markup:
    """How far the class has come."""
    counts, last = Counter(learner.stop for learner in room.present), len(room.lesson.stops)
    most = max(counts.values(), default=1)
    bars = [
        el(
            "span",
            bold(counts[stop] or ""),
            el("i", style={"height": f"{3 * counts[stop] / most:.2f}em"}),
            str(stop) if stop <= last else "end",
        )
        for stop in range(1, last + 2)
    ]
    return [el("p.note", "Learners at each stop"), el("div.spread", bars)]
