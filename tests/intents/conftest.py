import csv
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def examples():
    with (Path(__file__).parents[1] / "data" / "intents.csv").open(encoding="utf-8") as stream:
        return [(row["text"], row["intent"]) for row in csv.DictReader(stream)]
