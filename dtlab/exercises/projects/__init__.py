"""The guided projects."""

from dtlab.exercises.projects import ads, loans, titanic

PROJECTS = {each.name: each for each in (loans.PROJECT, titanic.PROJECT, ads.PROJECT)}
GOALS = {goal.name: goal for project in PROJECTS.values() for goal in project.goals}
