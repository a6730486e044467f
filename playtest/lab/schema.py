"""The JSON Schema of the reports. `python -m cardwright.playtest.lab.schema` writes the shipped copy again."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from cardwright.playtest.lab.report import Comparison, Playtest

FILE = Path(__file__).with_name("report.schema.json")


def schema() -> str:
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Cardwright playtest report, version 1"}
    return json.dumps(head | TypeAdapter(Playtest | Comparison).json_schema(), indent=1) + "\n"


if __name__ == "__main__":
    FILE.write_text(schema(), encoding="utf-8")
