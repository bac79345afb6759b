"""The live room: a lesson that a class takes together, each learner on a phone."""
