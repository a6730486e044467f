"""Share links, which open boardgameBuilder's on-screen play."""

import base64
import json
import re
from collections.abc import Sequence
from typing import Any

from cardwright.blocks import palette
from cardwright.dsl.merge.canvas import STRICT_JSON
from cardwright.export.formats.models import SavedState, ShareLink, as_list, check_schema, groups
from cardwright.export.formats.repair import Repairs, repair

TOOL = "https://boardgame.syntax.prayasabhinav.net"
QUESTIONS, QUESTION_CHARACTERS = 12, 300
LINK = re.compile(r"(?:#|%23)play/([A-Za-z0-9_+/-]*)")


def write_link(state: SavedState, questions: Sequence[str]) -> str:
    check_schema(state)
    blocks = {group: as_list(held) for group, held in state.mechanics.items()}
    link = ShareLink(b=blocks, a=state.answers, f=state.chosen_feelings, q=_fitted(questions))
    return f"{TOOL}/#play/{base64.urlsafe_b64encode(link.model_dump_json().encode()).decode().rstrip('=')}"


def cut(question: str) -> str:
    """As much of a question as a link holds. The tool counts as JavaScript does, in UTF-16 units."""
    return question.encode("utf-16-le", "replace")[: 2 * QUESTION_CHARACTERS].decode("utf-16-le", "ignore")


def _fitted(questions: Sequence[str]) -> list[str]:
    return [cut(question) for question in questions[:QUESTIONS]]


def read_link(code: str, repairs: Repairs) -> tuple[SavedState, list[str]]:
    """The state and the playtesters' questions in a link's code. Raises ValueError if the tool would not open it."""
    raw = STRICT_JSON.decode(base64.urlsafe_b64decode(code + "==").decode())
    blocks = raw.get("b") if isinstance(raw, dict) else None
    if not isinstance(blocks, dict) or not all(isinstance(ids, list) for ids in blocks.values()):
        raise ValueError("no lists of blocks")
    mechanics: dict[str, list[str]] = {}
    for group, ids in blocks.items():
        for id in ids:
            if isinstance(id, str) and id in palette.blocks() and palette.blocks()[id].group == groups().get(group):
                mechanics.setdefault(group, []).append(id)
            else:
                repairs.drop("the block", id, f"which the palette does not have under {json.dumps(group)}")
    state = repair({"mechanics": mechanics, "answers": _texts(raw.get("a")), "chosenFeelings": raw.get("f")}, repairs)
    asked = raw["q"] if isinstance(raw.get("q"), list) else []
    questions = [question for question in asked if isinstance(question, str) and question.strip()]
    if _fitted(questions) != questions:
        repairs.dropped.append(f"what lay beyond {QUESTIONS} questions of {QUESTION_CHARACTERS} characters each")
    return state, _fitted(questions)


def _texts(answers: Any) -> Any:
    """In a link, an answer that is not text becomes text."""
    if not isinstance(answers, dict):
        return answers
    return {
        block: {key: value if isinstance(value, str) else json.dumps(value) for key, value in given.items()}
        if isinstance(given, dict)
        else given
        for block, given in answers.items()
    }
