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
    "partition": "b6119b157adb",
    "bootstrap": "1192d88b8999",
    "left-out": "c8bdf9e3f508",
    "vote": "9e5eb60f2202",
    "out-of-bag": "a639d89aa9ea",
    "adaboost-alpha": "e323186ed985",
    "adaboost-weights": "1dd83950770c",
    "residual-step": "835b94031bf5",
    "xgboost-gain": "03a0de6a7910",
}
PROJECT_MARKS = {"loans": "d50fe081855c", "titanic": "a818eb4ea413", "ads": "5b901f61f3f4"}
