"""boardgameBuilder 0.26.0's readers, written from a description of its formats. They share no code with export/."""

import base64
import json
import re

from tests.support import DATA, ROOT

SAMPLES = DATA / "builder"
PALETTE = json.loads((ROOT / "blocks" / "palette.json").read_text(encoding="utf-8"))
GROUPS = {group["id"]: group for group in PALETTE["groups"]}
GROUP_OF = {block["id"]: group["id"] for group in PALETTE["groups"] for block in group["blocks"]}
KNOWN = {game["id"]: game for game in PALETTE["known_games"]}
FEELINGS = [feeling["id"] for feeling in PALETTE["feelings"]]
HEADINGS = [
    "What it shows a designer",
    "What you need",
    "How to play",
    "After playing, talk about",
    "Where the rules are written down",
    "Its blocks",
    "Saved state",
]
BANNED = "should,must,good,bad,better,worse,best,worst,great,well done,amazing,perfect,excellent,awesome".split(",")  # noqa: SIM905
LABELS = ["from", "players", "time", "made by", "rules from", "this version", "added", "credits"]


class Refused(Exception):
    pass


class Crashed(Exception):
    pass


def _no_constant(name):
    raise ValueError(name)


def _list(value):
    return value if isinstance(value, list) else [value]


def open_game(data):
    """The state that Open game loads from a file's bytes."""
    found = re.search(r"```json\n(.*)\n```\s*\Z", data.decode("utf-8", "replace"), re.DOTALL)
    try:
        raw = json.loads(found[1] if found else "", parse_constant=_no_constant)
    except ValueError:
        raise Refused("no saved state") from None
    if not isinstance(raw, dict | list):
        raise Refused("no saved state")
    raw = raw if isinstance(raw, dict) else {}
    kinds = {"previousFeelings": list, "turnNumber": int, "turnHistory": list}
    kinds |= {"answers": dict, "tests": dict, "narrative": str, "chosenFeelings": list}
    state = {key: raw[key] if isinstance(raw.get(key), kind) else kind() for key, kind in kinds.items()}
    state["chosenFeelings"] = [id for id in state["chosenFeelings"] if id in FEELINGS]
    state["previousMechanics"] = raw.get("previousMechanics") or {}
    return state | {"mechanics": _repaired(raw.get("mechanics") or {}), "locked": bool(raw.get("locked"))}


def _repaired(given):
    mechanics = {key: [id for id in _list(ids) if GROUP_OF.get(id, key) == key] for key, ids in given.items()}
    for key, ids in given.items():
        for id in _list(ids):
            home = GROUP_OF.get(id, key)
            if home != key:
                mechanics[home] = [*mechanics.get(home, []), id] if GROUPS[home]["multi"] else [id]
    repaired = {}
    for key, ids in mechanics.items():
        if key in GROUPS and GROUPS[key]["multi"]:
            repaired[key] = [id for id in ids if id in GROUP_OF]
        elif key in GROUPS and ids and ids[0] in GROUP_OF:
            repaired[key] = ids[0]
    return {key: held for key, held in repaired.items() if held}


def save_game(state):
    """The file that Save game writes: of its prose, only the parts that copy a designer's words."""
    parts = ["# A board game designed in boardgameBuilder", "Saved 17 November 2026 at 14:05.", "## Our game"]
    parts += ["## How our game plays", state["narrative"].strip()] if state["narrative"].strip() else []
    parts += [f"- A test: one thing we would change: {test['note']}" for test in state["tests"].values()]
    parts += [entry["narration"] for entry in state["turnHistory"]]
    saved = json.dumps(state | {"savedAt": "2026-11-17T08:35:12.481Z"}, ensure_ascii=False, separators=(",", ":"))
    return "\n\n".join([*parts, "## Saved state", f"```json\n{saved}\n```\n"])


def propose(data):
    """The fields that Propose a game reads from an upload's bytes."""
    text = data[:60_001].decode("utf-8", "replace")
    game, sections = _read(text)
    shows, need, steps, talk, sources, blocks, _ = (sections[heading.lower()] for heading in HEADINGS)
    game["shows"] = " ".join(shows)
    for key, lines in (("need", need), ("talk", talk), ("sources", sources)):
        game[key] = [line[2:] for line in lines if line.startswith("- ")]
    game["steps"] = [_step(line) for line in steps]
    game["mechanics"] = dict(_row(line) for line in blocks)
    for part in ("title", "from", "players", "time", "made by", "introduction", "shows", "need", "talk", "mechanics"):
        if not game.get(part):
            raise Refused(f"missing: {part}")
    if len(game["steps"]) < 2:
        raise Refused("missing: steps")
    if len(text) > 60_000:
        raise Refused("too long")
    if game["title"] == "Name of the game — a few words on what it does":
        raise Refused("template")
    if max(len(game["introduction"]), len("\n".join(game["talk"]))) > 4_000:
        raise Refused("too long")
    words = (game["introduction"] + " " + "\n".join(game["talk"])).lower()
    excused = r"(?s)\b(?:perfect|imperfect) information\b|\bbest of (?:three|five|seven|several)\b|'.*?'"
    words = "".join(re.split(excused, words))
    if any(re.search(rf"\b{word}\b", words) for word in BANNED):
        raise Refused("banned word")
    slug = re.sub(r"[^a-z0-9]+", "-", game["title"].split(" — ")[0].lower()).strip("-")[:60]
    return game | {"changes": slug if slug in KNOWN else None}


def _read(text):
    game, introduction, section = {}, [], None
    sections = {heading.lower(): [] for heading in HEADINGS}
    unknown = False
    for line in filter(None, (line.strip() for line in text.split("\n"))):
        row = re.match(r"- ([^:]+): (.*)", line)
        if line.startswith("## "):
            section = line[3:].strip().lower()
            unknown |= section not in sections
        elif line.startswith("# ") and "title" not in game:
            game["title"] = line[2:].strip()
        elif section is not None:
            if section not in sections:
                raise Crashed(section)
            sections[section].append(line)
        elif row and row[1].strip().lower() in LABELS:
            game[row[1].strip().lower().replace("credits", "made by")] = row[2]
        elif not line.startswith("Made with boardgameBuilder"):
            introduction.append(line)
    if unknown:
        raise Refused("unknown heading")
    return game | {"introduction": " ".join(introduction)}, sections


def _step(line):
    found = re.fullmatch(r"\d+\.\s+\*\*(.+?)\*\*\s*(.*)", line)
    if not found:
        raise Refused(f"not a step: {line}")
    return found[1].removesuffix("."), found[2]


def _row(line):
    label, _, names = line.removeprefix("- ").partition(": ")
    group = next((group for group in GROUPS.values() if group["display"].lower() == label.lower()), None)
    if not line.startswith("- ") or group is None:
        raise Refused(f"not a row of blocks: {line}")
    by_name = {block["display"].lower(): block["id"] for block in group["blocks"]}
    ids = [by_name.get(name.strip().lower()) for name in names.split(";")]
    if None in ids or (len(ids) > 1 and not group["multi"]):
        raise Refused(f"not blocks of this group: {line}")
    return group["id"], ids if group["multi"] else ids[0]


def accepted(text):
    """Hold a game file to all that is asked of an exporter. Gives what Propose a game and Open game read."""
    data = text.encode("utf-8")
    assert len(data) <= 60_000 and "\r" not in text and not text.startswith("\ufeff")
    lines = text.splitlines()
    assert lines == text.split("\n")[:-1], "only LF ends a line, and one ends the file"
    headings = [line.strip()[3:] for line in lines if line.strip().startswith("## ")]
    assert headings in (HEADINGS, HEADINGS[:4] + HEADINGS[5:])
    assert [line for line in lines if line.endswith("```json")] == ["```json"] == [lines[-3]] and lines[-1] == "```"
    game, state = propose(data), open_game(data)
    assert state == json.loads(lines[-2]), "Open game repairs nothing"
    assert game["mechanics"] == state["mechanics"]
    assert list(game["mechanics"]) == [group for group in GROUPS if group in game["mechanics"]]
    return game, state


def link_payload(link):
    address, code = link.strip().split("/#play/")
    assert address == "https://boardgame.syntax.prayasabhinav.net" and re.fullmatch(r"[\w-]+", code, re.ASCII)
    return json.loads(base64.urlsafe_b64decode(code + "=" * (-len(code) % 4)))


def make_link(payload):
    code = base64.urlsafe_b64encode(json.dumps(payload, separators=(",", ":")).encode()).decode().rstrip("=")
    return f"https://boardgame.syntax.prayasabhinav.net/#play/{code}"


def sample(name):
    return (SAMPLES / f"{name}.md").read_text(encoding="utf-8")
