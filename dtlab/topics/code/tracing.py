"""Run the textbook's code under Python's own tracer, as a debugger does."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any

from dtcore import textbook
from dtlab.topics.code.listing import source_line

ALWAYS_ENTERED = ("grow", "best_split")  # the others are entered the first time only
Variables = dict[str, Any]  # whatever the traced code holds
Tracer = Callable[[FrameType, str, object], "Tracer | None"]


@dataclass(frozen=True)
class Call:
    """One call of a function, at one moment."""

    function: str
    line: int  # 0 as it begins
    variables: Variables
    changed: tuple[str, ...] = ()  # by this line
    jumped: bool = False  # past the block that this line opens
    result: tuple[object, ...] = ()  # holds what it returns, at its last line

    @property
    def code(self) -> str:
        return source_line(self.line).strip() if self.line else "def"


Moment = tuple[Call, ...]  # the stack, outermost first, just after a line has run


@dataclass
class _Recorder:
    moments: list[Moment] = field(default_factory=list)
    stack: list[Call] = field(default_factory=list)
    entered: set[str] = field(default_factory=set)
    frames: list[FrameType] = field(default_factory=list)

    def on_call(self, frame: FrameType, event: str, value: object) -> Tracer | None:
        name = frame.f_code.co_name
        if frame.f_code is not getattr(getattr(textbook, name, None), "__code__", None):
            return None
        if self.frames and frame.f_back is not self.frames[-1]:
            return None  # it is called by a function that was not entered
        if name in self.entered and name not in ALWAYS_ENTERED:
            return None
        self.entered.add(name)
        code = frame.f_code
        arguments = {each: frame.f_locals[each] for each in code.co_varnames[: code.co_argcount]}
        self.frames.append(frame)
        self.stack.append(Call(name, 0, arguments, tuple(arguments)))
        self.moments.append(tuple(self.stack))
        return self.on_line

    def on_line(self, frame: FrameType, event: str, value: object) -> Tracer | None:
        call = self.stack[-1]
        if event == "line" and frame.f_lineno == call.line:
            return self.on_line  # a comprehension goes round within one line
        if call.line:
            now = {**call.variables, **frame.f_locals}
            now.pop("_", None)
            targets = call.code.removeprefix("for ").replace(" in ", " = ").partition(" = ")
            call = replace(
                call,
                variables=now,
                changed=tuple(targets[0].split(", ")) if targets[1] else (),
                jumped=frame.f_lineno != call.line + 1,
                result=(value,) if event == "return" else (),
            )
            if not (call.jumped and call.code.startswith("for ")):  # the loop has run out
                self.moments.append((*self.stack[:-1], call))
        if event == "return":
            del self.stack[-1], self.frames[-1]
        else:
            self.stack[-1] = replace(call, line=frame.f_lineno)
        return self.on_line


def trace(work: Callable[[], object]) -> list[Moment]:
    recorder, before = _Recorder(), sys.gettrace()
    sys.settrace(recorder.on_call)
    try:
        work()
    finally:
        sys.settrace(before)
    return recorder.moments
