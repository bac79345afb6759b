"""What Start shows."""

from dtlab.topics.home.umbrella import FACTS, umbrella_board
from dtlab.topics.topic import Picture, Topic

UMBRELLA = Picture("umbrella", ("guide", "tree"), umbrella_board, lambda _step: FACTS)
TOPIC = Topic(
    lambda _read: {},
    lambda _lab, _read: [UMBRELLA],
    {
        "question": "The question at the root.",
        "questions": "How many questions the tree has.",
        "leaves": "How many leaves it has.",
        "depth": "Its depth.",
    },
)
