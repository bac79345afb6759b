"""The teacher's own screen: where everyone is, who is stuck, and how each question went."""

import textwrap
import time
from collections import Counter
from collections.abc import Collection, Sequence

from dtlab.exercises.report import label_of
from dtlab.lessons.compiled import SHOWN, LessonQuestion
from dtlab.room import pacing, site
from dtlab.room.events import AskingPhase
from dtlab.room.messages import TeacherView
from dtlab.room.room import GivenAnswer, Participant, Room
from dtlab.room.site import JoinAddress
from dtlab.views import palette
from dtlab.views.markup import Markup, bold, button, el, gauge
from dtlab.views.numbers import count_of, percent
from dtlab.views.static import to_text

STUCK_TRIES = 2
STUCK_SECONDS = 180
MOST_NAMED = 40
DOWNLOADS = {
    "marks-gradebook.csv": "Gradebook",
    "marks-moodle.csv": "For Moodle",
    "marks-canvas.csv": "For Canvas",
    "marks.csv": "Every answer",
}


def teacher_view(room: Room, online: Collection[int], address: JoinAddress) -> TeacherView:
    sections = {
        "about": _about(room, online, address),
        "pace": _pace(room),
        "stuck": _stuck(room, time.time()),
        "stops": _stops(room),
        "learners": _learners(room, online),
        "end": _end(room),
    }
    return {"kind": "teacher", "title": room.entry.title, "sections": sections}


def _short(markup: Markup, most: int = 70) -> str:
    return textwrap.shorten(to_text(markup), most, placeholder=" …")


def _switch(label: str, action: str, value: int, is_on: bool) -> Markup:
    return button(label, action, value, aria_pressed=is_on)


def _about(room: Room, online: Collection[int], address: JoinAddress) -> Markup:
    link, here = address.link(room.code), sum(each.number in online for each in room.present)
    projector = f"./{site.PROJECTOR}?code={room.code}"
    return [
        el(
            "div",
            el("h1", room.entry.title),
            el("p.note", "This page shows names and marks. Keep it off the projector."),
        ),
        el("a.primary", "Open the projector", href=projector, target="dtlab-projector"),
        el(
            "p",
            bold("Closed. ") if room.pace.closed else "",
            ["Code ", bold(room.code), " · ", el("a", link, href=link, target="_blank")],
            f" · {count_of(len(room.present), 'learner')}, {here:,} connected",
        ),
        el("p.warning", address.warning) if address.warning else "",
    ]


def _pace(room: Room) -> Markup:
    pace, question, stops = room.pace, room.current, room.lesson.stops
    onward, at = "Next", "The ending"
    if pace.stop <= len(stops):
        at = f"Stop {pace.stop} of {len(stops)}: {_short(stops[pace.stop - 1]['heading'])}"
    now: list[Markup] = [el("p", "On the projector: ", bold("How to join" if pace.lobby else at))]
    if question and not pace.lobby:
        name = question["id"]
        phase, answered = room.asking[name].phase, pacing.n_answered(room, name)
        tree = pacing.class_tree(room, name)
        if phase == AskingPhase.OPEN and answered:
            onward = "Next: show their answers"
        elif phase < AskingPhase.REVEALED:
            onward = "Next: make the split" if tree else "Next: reveal the answer"
        now.append(
            el(
                "p",
                _short(question["prompt"], 140),
                " ",
                bold(f"{answered:,} of {len(room.present):,} have answered."),
            )
        )
        if name not in room.lesson.games:
            now.append(el("p.note", "A right answer: ", question["solution"]["label"]))
    moves = [
        button("← Back", "press", -1),
        button(f"{onward} →", "press", 1, **{"class": "primary"}),
        button("Ask again", "again") if pacing.can_ask_again(room) else "",
        _switch("Show how to join", "lobby", int(not pace.lobby), pace.lobby),
    ]
    modes = [
        _switch("Phones follow me", "lead", 1, pace.led),
        _switch("Run free", "lead", 0, not pace.led),
    ]
    return [
        el("h2", "Pace"),
        el("div.choices", modes, role="group", aria_label="Pace"),
        now,
        el("div.choices", moves),
    ]


def _counted(learner: Participant, question: str) -> list[GivenAnswer]:
    return [g for g in learner.answers.get(question, ()) if g.counts and g.text != SHOWN]


def trouble(room: Room, learner: Participant, now: float) -> tuple[LessonQuestion, str] | None:
    """The question that a learner is stuck on while the class runs free, and the sign of it."""
    for question in room.lesson.questions_at(learner.stop):
        attempts = room.attempts(learner, question)
        if attempts.finished or room.asking[question["id"]].phase >= AskingPhase.REVEALED:
            continue
        if len(attempts.marked) >= STUCK_TRIES:
            named = dict.fromkeys(
                label_of(g.mark.mistake) for g in attempts.marked if g.mark.mistake
            )
            tries = count_of(len(attempts.marked), "wrong try", "wrong tries")
            return question, f"{tries}: {'; '.join(named)}" if named else tries
        idle = now - max(learner.active, room.spell_began)
        return (
            (question, f"nothing for {idle // 60:.0f} minutes") if idle >= STUCK_SECONDS else None
        )
    return None


def _stuck(room: Room, now: float) -> Markup:
    if room.pace.closed:
        return ""
    if room.pace.led:
        return _yet_to_answer(room)
    found = ((learner, trouble(room, learner, now)) for learner in room.present)
    lines = [
        el(
            "li",
            bold(learner.name),
            f", at stop {learner.stop}: “{_short(its[0]['prompt'], 50)}” ",
            el("span.bad", its[1]),
        )
        for learner, its in found
        if its
    ]
    nobody = (
        f"No one has {STUCK_TRIES} wrong tries at a question, "
        f"or has sat at one for {STUCK_SECONDS // 60} minutes."
    )
    return [el("h2", "Stuck"), el("ul", lines) if lines else el("p.note", nobody)]


def _yet_to_answer(room: Room) -> Markup:
    """With phones following, a learner has one answer, so the sign is a wrong one or none."""
    if (question := room.current) is None:
        return [el("h2", "Stuck"), el("p.note", "No question is open.")]
    name, groups = question["id"], dict[str, list[str]]()
    tree, game = pacing.class_tree(room, name), room.lesson.games.get(name)
    for learner in room.present:
        attempts, sign = room.attempts(learner, question), "No answer yet"
        if tree:
            sign *= bool(tree.onward) and not room.vote(learner, name, tree.onward)
        elif game:
            sign = "Still growing a tree" * (not game.is_finished(learner.tree(name)))
        elif given := attempts.hidden or next(reversed(attempts.marked), None):
            mistake = f"Wrong: {label_of(given.mark.mistake)}" if given.mark.mistake else "Wrong"
            sign = "" if given.mark.right else mistake
        if sign:
            groups.setdefault(sign, []).append(learner.name)
    lines = [
        el("li", bold(f"{sign} ({len(names):,}). "), _names(names))
        for sign, names in sorted(groups.items())
    ]
    return [el("h2", "Stuck"), el("ul", lines) if lines else el("p.note", "No one.")]


def _names(names: Sequence[str]) -> Markup:
    listed = [[", " * bool(at), el("bdi", name)] for at, name in enumerate(names[:MOST_NAMED])]
    return [listed, " …" * (len(names) > MOST_NAMED)]


def _stops(room: Room) -> Markup:
    here, rows = Counter(map(room.stop_of, room.present)), []
    headings = [*(_short(stop["heading"]) for stop in room.lesson.stops), "The ending"]
    for stop, heading in enumerate(headings, 1):
        go = button(f"{stop}. {heading}", "go", stop, **{"class": "quiet"})
        count = (
            [gauge(here[stop] / len(room.present), palette.ACCENT), f"{here[stop]:,} here"]
            if here[stop]
            else ""
        )
        current = {"aria_current": "step"} if stop == room.pace.stop else {}
        rows.append(el("tr.stop", el("th", go, scope="row", colspan=2), el("td", count), **current))
        rows += [_question(room, question) for question in room.lesson.questions_at(stop)]
    return [el("h2", "Stops and questions"), el("table", el("tbody", rows))]


def _question(room: Room, question: LessonQuestion) -> Markup:
    name, prompt = question["id"], _short(question["prompt"])
    result: Markup = ""
    if name in room.lesson.games:
        result = f"{n:,} answered" if (n := pacing.n_answered(room, name)) else ""
    elif tried := [given for learner in room.present if (given := _counted(learner, name))]:
        right = sum(any(each.mark.right for each in given) for given in tried)
        first = sum(given[0].mark.right for given in tried)
        made = Counter(m for given in tried for m in {each.mark.mistake for each in given} if m)
        common = [
            f". Commonest mistake: {label_of(m)} ({count:,})" for m, count in made.most_common(1)
        ]
        result = [
            gauge(right / len(tried), palette.GOOD),
            bold(percent(right / len(tried))),
            f" right: {right:,} of {len(tried):,}",
            el("small", f"{first:,} at the first try", common),
        ]
    show = button(
        "Show", "show", name, aria_label=f"Show the answers to “{prompt}” on the projector"
    )
    asks = [prompt, el("small", "Not marked") if question["guess"] else ""]
    cells = (
        [el("td", each) for each in (asks, result, show)] if result else el("td", asks, colspan=3)
    )
    return el("tr", cells, data_question=name)


def _learners(room: Room, online: Collection[int]) -> Markup:
    marked, last, rows = (
        [item["question"] for item in room.lesson.review],
        len(room.lesson.stops),
        [],
    )
    for learner in sorted(room.learners, key=lambda each: (each.removed, each.name.casefold())):
        number, stop = learner.number, room.stop_of(learner)
        right = sum(any(g.mark.right for g in _counted(learner, name)) for name in marked)
        actions = [button("Remove", "remove", number, aria_label=f"Remove {learner.name}")]
        state = ""
        if learner.removed:
            state, actions = "removed", [button("Bring back", "restore", number)]
        elif learner.may_return:
            state = "may join again on another phone"
        elif number not in online:
            state = "not connected"
            actions.insert(0, button("Let back in", "let-back", number, title="On another phone"))
        who = [
            el("bdi", learner.name),
            el("small", " · ".join(filter(None, (learner.student_id, state)))),
        ]
        cells = [
            el("td", stop if stop <= last else "end"),
            el("td", f"{right} of {len(marked)}"),
            el("td", actions),
        ]
        rows.append(el("tr", el("th", who, scope="row"), cells, data_learner=number))
    heads = [
        el("th", text, scope="col") for text in ("Name", "Stop", "Right", el(".unseen", "Actions"))
    ]
    table = el("table", el("thead", el("tr", heads)), el("tbody", rows))
    return [el("h2", "Learners"), table if rows else el("p.note", "No one has joined yet.")]


def _end(room: Room) -> Markup:
    pace = room.pace
    downloads = [
        el("a.quiet", label, href=f"./{site.FOLDER}/{room.code}/marks/{name}", download="")
        for name, label in DOWNLOADS.items()
    ]
    no_ids = "This room asks for no student IDs, so an LMS could not match its learners."
    downloads = (
        downloads if room.entry.asks_id else [downloads[0], downloads[-1], el("p.note", no_ids)]
    )
    sure = "Delete this room, with every name and answer in it? This cannot be undone."
    actions = [
        _switch("Let no one else join", "lock", int(not pace.locked), pace.locked),
        button(
            "Reopen the room" if pace.closed else "Close the room", "close", int(not pace.closed)
        ),
        button("Delete the room", "delete", data_confirm=sure),
    ]
    return [
        el("h2", "Marks"),
        el("div.choices", downloads),
        el("h2", "The room"),
        el("div.choices", actions),
    ]
