"""A search's patterns as the stages and facets that `kernel/matching.py` follows."""

from dataclasses import dataclass, field
from typing import assert_never

from cardwright.dsl.records import record
from cardwright.dsl.typed.patterns import Alike, AnyOf, Bunch, Facet, Parts, Pattern, Search, Several, Slot
from cardwright.interpreter.kernel import codes


@record
class Given:
    """What one of the match's terms comes to."""

    slot: Slot


Stage = dict[str, int | Given]  # by the kernel's array, less its prefix


@dataclass
class Plan:
    stages: list[Stage] = field(default_factory=lambda: [{}])  # stage 0 is the end
    starts: list[int] = field(default_factory=list)  # by pattern
    facets: list[tuple[Facet, bool]] = field(default_factory=list)  # with whether it is shelved, and not added up
    repeats: bool = False  # the shape of a pattern lets it find the same cards in more than one way

    def number(self, *facets: Facet, shelved: bool = True) -> int:
        """That of the first. The others follow it."""
        wanted = [(facet, shelved) for facet in facets]
        for at in range(len(self.facets)):
            if self.facets[at : at + len(wanted)] == wanted:
                return at
        self.facets += wanted
        return len(self.facets) - len(wanted)


def plan(search: Search) -> Plan:
    planner = _Planner(search.measures[0].term if search.ranking else None)
    for measure in search.measures[:1]:
        planner.plan.number(measure, shelved=False)  # facet 0
    planner.plan.starts = [planner.stage(pattern, 0, False) for pattern in search.patterns]
    return planner.plan


class _Planner:
    def __init__(self, ranked_by: Slot | None) -> None:
        self.plan = Plan()
        self._ranked_by = ranked_by

    def _add(self, kind: int, **fields: int | Given) -> int:
        self.plan.stages.append({"KIND": kind, **fields})
        return len(self.plan.stages) - 1

    def stage(self, pattern: Pattern, then: int, of_a_kind: bool) -> int:
        """The first stage of a pattern, after which the search goes on at `then`."""
        self.plan.repeats |= not isinstance(pattern, Bunch | Alike)
        match pattern:
            case Bunch():
                return self._bunch(pattern, then, of_a_kind)
            case AnyOf(choices):
                first, other = (self.stage(choice, then, of_a_kind) for choice in choices)
                return self._add(codes.FORK, NEXT=first, OTHER=other)
            case Alike() | Parts() | Several():
                if isinstance(pattern, Alike) and not then:
                    return self._alike(pattern, 0, of_a_kind)
                opener = self._add(codes.OPEN)
                then = then and self._add(codes.CLOSE, OPENER=opener, NEXT=then)
                self.plan.stages[opener]["NEXT"] = self._inside(pattern, opener, then, of_a_kind)
                return opener
            case _:
                assert_never(pattern)

    def _inside(self, pattern: Alike | Parts | Several, opener: int, then: int, of_a_kind: bool) -> int:
        if isinstance(pattern, Alike):
            return self._alike(pattern, then, of_a_kind)

        def before(following: int) -> int:
            if not pattern.apart:
                return following
            wild = Given(pattern.wild.cards)
            return self._add(codes.PART, OPENER=opener, NEXT=following, WILD=wild, **self._apart(pattern.apart))

        if isinstance(pattern, Several):
            again = self._add(
                codes.AGAIN, OPENER=opener, NEXT=then, LEAST=Given(pattern.least), MOST=Given(pattern.most)
            )
            self.plan.stages[again]["OTHER"] = self.stage(pattern.part, before(again), of_a_kind)
            return again
        for at, part in enumerate(reversed(pattern.parts)):
            then = self.stage(part, before(then) if at else then, of_a_kind)
        return then

    def _alike(self, pattern: Alike, then: int, of_a_kind: bool) -> int:
        core = pattern.inner
        while isinstance(core, Alike):
            core = core.inner
        return self._add(
            codes.SAME,
            NEXT=self.stage(pattern.inner, then, of_a_kind or pattern.facet.term == self._ranked_by),
            FACET=self.plan.number(pattern.facet),
            WILD=Given(pattern.wild.cards),
            LEAST=Given(core.least) if isinstance(core, Bunch) else 1,
            LAST=int(not then),
        )

    def _apart(self, facets: tuple[Facet, ...]) -> Stage:
        first = self.plan.number(*facets) if facets else 0
        return {"APART": first, "APART_END": first + len(facets)}

    def _bunch(self, bunch: Bunch, then: int, of_a_kind: bool) -> int:
        fields: Stage = {"FACET": -1, "SUMMED": -1, "SUM": 0, **self._apart(bunch.different)}
        if bunch.total:
            fields |= {"SUMMED": self.plan.number(bunch.total[0], shelved=False), "SUM": Given(bunch.total[1])}
        if row := bunch.row:
            length = row.highest - row.lowest + 1
            highest = row.highest + length if row.circular else max(row.highest, *(row.also or (row.highest,)))
            fields |= {"FACET": self.plan.number(row), "WIDTH": bunch.width, "LENGTH": length, "HIGHEST": highest}
            self.plan.repeats |= row.circular or row.also is not None
        if self._ranked_by is not None:
            in_a_row = row is not None and row.term == self._ranked_by
            fields["RANKED"] = codes.IN_A_ROW if in_a_row else codes.OF_A_KIND * of_a_kind
        return self._add(
            codes.TAKE,
            NEXT=then,
            LEAST=Given(bunch.least),
            MOST=Given(bunch.most),
            AMONG=Given(bunch.among),
            WILD=Given(bunch.wild.cards),
            MOST_WILD=Given(bunch.wild.most),
            NATURAL=Given(bunch.wild.natural),
            **fields,
        )
