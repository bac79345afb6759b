"""The guided projects."""

from dtlab.exercises.projects import ads, loans, titanic
from dtlab.exercises.projects.goal import Project

PROJECTS = {each.name: each for each in (loans.PROJECT, titanic.PROJECT, ads.PROJECT)}
GOALS = {goal.name: goal for project in PROJECTS.values() for goal in project.goals}


def project_of(goal: str) -> Project:
    return next(each for each in PROJECTS.values() if GOALS[goal] in each.goals)
