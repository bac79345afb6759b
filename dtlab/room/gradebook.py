"""A room's marks, in the same files as those of a class's hand-ins."""

from dtlab.lessons.marking import LearnerAnswers, grade_answers
from dtlab.publish import gradebooks
from dtlab.room.room import Room


def files(room: Room) -> dict[str, bytes]:
    """An answer that was given after the right one had been revealed does not count."""
    records = [
        LearnerAnswers(
            learner.name,
            learner.student_id,
            {name: [g.text for g in given if g.counts] for name, given in learner.answers.items()},
        )
        for learner in room.present
    ]
    return gradebooks.files(grade_answers(records, room.lesson))
