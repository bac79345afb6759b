"""What hand-ins depend on. Add a line for a new kind or project; never change one."""

QUESTIONS = {
    "gini": "68962b790f7b",
    "entropy": "28e0a104d7e3",
    "gini-gain": "9ac14d876e70",
    "information-gain": "471c2121ff51",
    "gain-ratio": "d891114d7aa0",
    "variance": "1922c5506c59",
    "thresholds": "6796868badc8",
    "best-split": "cbae3f634d14",
    "leaf-size": "ed01ef65f005",
    "route": "1c1fad2ff159",
    "why-stopped": "a99983295f91",
    "leaf-value": "b1c68095c470",
    "recall": "eace7e87c79c",
    "best-depth": "f082a04724f7",
    "weakest-link": "1bf740a80138",
}
PROJECT_MARKS = {"loans": "d50fe081855c", "titanic": "a818eb4ea413", "ads": "5b901f61f3f4"}
