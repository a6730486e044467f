"""A player who has only the table's answers to go by."""

import json
import re
from collections import Counter

from cardwright.studio.protocol.dispatch import answer
from cardwright.studio.protocol.session import Session
from cardwright.workbench.table.drawn.sitting import Sitting
from tests.studio.support import Refused

PERSON, BOT, RANDOM = ({"kind": kind, "name": ""} for kind in ("human", "bot", "random"))
_NUMBERED = re.compile(r"\b(?:seat|team) \d", re.IGNORECASE)


class Player:
    def __init__(self, project, chairs=None, seed="1", save=None):
        self.session, self.project = Session(), project
        if save is None:
            self.sit(self.call("start", project=project, chairs=chairs, seed=seed))
        else:
            self.sit(self.call("resume", project=project, save=save))

    def call(self, op, **args):
        self.text = answer(self.session, json.dumps({"op": f"table.{op}", "args": args}))
        reply = json.loads(self.text)
        if "error" in reply:
            assert reply["error"]["kind"] != "fault", reply["error"]["message"]
            raise Refused(reply["error"])
        assert op == "save" or not _NUMBERED.search(self.text), self.text
        return reply["ok"]

    def ask(self, op, **args):
        return self.call(op, match=self.id, **args)

    def sit(self, seated):
        self.id, self.shown, self.seating = seated["match"], seated["showing"], seated["seating"]
        return seated["change"]

    def do(self, op, **args):
        self.shown = self.ask(op, **args)
        return self.shown

    def play(self, *moves):
        """Each is followed by the moves that need no person."""
        for move in moves:
            self.do("play", move=move)
            self.wait()

    def wait(self):
        while self.shown["stage"] == "automatic":
            self.do("advance", hurry=True)

    def edit(self, old, new, **args):
        main = self.project["main"]
        text = self.project["files"][main]
        assert old in text
        self.project = {"main": main, "files": self.project["files"] | {main: text.replace(old, new)}}
        return self.sit(self.ask("reload", project=self.project, **args))

    @property
    def match(self):
        """The truth, for a test to compare with."""
        return self.session.kept.get(self.id, Sitting).match

    @property
    def step(self):
        return self.shown["picking"]["step"]

    def after(self, choice):
        return self.ask("step", starts=choice["starts"])["step"]

    def piles(self):
        scene = self.shown["scene"]
        areas = [scene["middle"], *scene["teams"], *(each["area"] for each in (*scene["far"], scene["near"]) if each)]
        found = [pile for area in areas for pile in area["piles"]]
        for pile in found:
            found += [above for piece in pile["pieces"] for above in piece["piles"]]
        return found

    def pile(self, title):
        return next(pile for pile in self.piles() if pile["title"] == title)

    def spot(self, word):
        return next(piece["spot"] for pile in self.piles() for piece in pile["pieces"] if piece["word"] == word)

    def choices(self, step):
        """What can be clicked. Every lit spot has to be drawn."""
        spread, scene = [pile for pile in self.piles() if pile["shape"] != "stack"], self.shown["scene"]
        drawn = {piece["spot"] for pile in (*spread, {"pieces": step["tray"]}) for piece in pile["pieces"]}
        drawn |= {f"{pile['id']}@{at + 1}" for pile in spread for at in range(len(pile["pieces"]))}
        drawn |= {pile["id"] for pile in spread if pile["row"]}
        drawn |= {each["spot"] for each in (*scene["far"], scene["near"])}
        assert drawn >= {*step["lit"], *step["picked"]}
        return [*step["plays"], *step["values"], *step["lit"].values()]

    def reaches(self, move, step=None):
        """Whether clicks lead to a move."""
        wanted = Counter(move.split())
        for choice in self.choices(step or self.step):
            if choice["move"]:
                found = choice["move"].split()[:2] == move.split()[:2] or step and step["several"]
                if found and Counter(choice["move"].split()) == wanted:
                    return True
            elif any(Counter(start) <= wanted for start in choice["starts"]) and self.reaches(move, self.after(choice)):
                return True
        return False

    def click_at_random(self, generator):
        """No click may lead to a dead end."""
        choice = generator.choice(self.choices(self.step))
        while not choice["move"]:
            choice = generator.choice(self.choices(self.after(choice)))
        self.do("play", move=choice["move"])
