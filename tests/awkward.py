"""Files that a visitor might bring, each awkward in its own way."""

import numpy as np
import pandas as pd

from dtlab.data.prepare import prepare
from dtlab.data.reading import read_bytes

MARKUP = "<img src=//x.invalid/a onerror=alert(1)>"
MARKDOWN = "![b](//x.invalid/b) $x^2$ :red[c]"
LONG = "réponse à la très longue question sur l'été passé à la plage " * 3
LABELS = ("</script><u>é</u>", f"[d](//x.invalid/d) {LONG}".strip())


def _messy(rng):
    size, day = rng.uniform(0, 9, 90).round(2), rng.integers(0, 200, 90)
    kind = rng.choice(["<u>crème</u>", "$a$ **brûlée**", LONG], 90)
    frame = pd.DataFrame(
        {
            MARKUP: np.where(rng.random(90) < 0.1, np.nan, size),
            "début": (pd.Timestamp(2024, 1, 1) + pd.to_timedelta(day, "D")).strftime("%d/%m/%Y"),
            LONG: np.where(rng.random(90) < 0.1, "n/a", kind),
            "vide": "",
            "pareil": 7,
            MARKDOWN: np.take(LABELS, (size + day / 50 + 3 * (kind == LONG) > 7.5).astype(int)),
        }
    )
    return f"Enquête de l'été\n\n{frame.to_csv(sep=';', decimal=',', index=False)}".encode("cp1252")


def _course(rng):
    """Digits as categories, an ordered category, and held-out rows with a value of their own."""
    doors, size = rng.choice(["2", "3", "4"], 60), rng.choice(["S", "M", "L", "?"], 60)
    rows = [
        f"{n + 1},{doors[n] if n < 58 else 5},{size[n]},{'train' if n < 40 else 'test'},"
        f"{int(doors[n] == '2' or size[n] == 'L')}"
        for n in range(60)
    ]
    columns = ("Nr real", "doors {2,3,4,5}", "size {S,M,L}", "set {train,test}", "class {0,1}")
    return "\n".join(
        ["@relation r", *(f"@attribute {c}" for c in columns), "@data", *rows]
    ).encode()


def files():
    rng = np.random.default_rng(0)

    def table(rows, target, **columns):
        x = rng.normal(size=(2, rows)).round(3)
        frame = pd.DataFrame((columns or {"a": x[0], "b": x[1]}) | {"y": target(x[0])})
        return frame.to_csv(index=False).encode()

    def classes(count):
        return lambda x: [f"class {k}" for k in x.argsort().argsort() * count // len(x)]

    days = pd.date_range("2020-01-01", periods=80)
    return {
        "messy": _messy(rng),
        "one feature": table(60, classes(2), a=rng.integers(0, 9, 60)),
        "one class": table(60, classes(1)),
        "two rows": table(2, classes(2)),
        "20 classes": table(200, classes(20)),
        "100 classes": table(400, classes(100)),
        "categories": table(80, classes(3), **{n: rng.choice(list("pqrs"), 80) for n in "abc"}),
        "1,000 levels": table(3000, classes(3), a=[f"town {n % 1000}" for n in range(3000)]),
        "300 columns": table(60, classes(2), **{f"c{n}": rng.random(60) for n in range(300)}),
        "huge target": table(80, lambda x: 1e9 * (5 + x)),
        "tiny target": table(80, lambda x: 1e-6 * x),
        "dates": table(80, lambda x: x + np.arange(80) / 9, day=days),
        "course": _course(rng),
    }


def dataset(name):
    choices = {"orders": {"size": list("SML")}, "split_column": "set"} if name == "course" else {}
    return prepare(read_bytes(files()[name]).frame, name=name, **choices).dataset
