"""Where two rules allow the same move, it is the earlier rule's."""

from collections.abc import Hashable
from dataclasses import dataclass

from cardwright.dsl.typed import terms
from cardwright.dsl.typed.nodes import CONDITION, NUMBER, Action, Condition, Option, Pick, Term, Var


def offers(pick: Pick) -> list[tuple[str, Term]]:
    """What makes an argument one of those on offer, as named conditions."""
    picked, found = terms.read(pick.var), []
    for name, pool in (("kind" if pick.source else "pool", pick.pool), ("source", pick.source)):
        if pool is not None:
            outside = terms.make("any", CONDITION, terms.make("except", picked.type, picked, pool))
            inside = terms.make("within", CONDITION, picked, pool) if pick.form == "one" else terms.negate(outside)
            found.append((name, inside))
    if pick.least is not None and pick.most is not None:
        size = picked if pick.form == "number" else terms.make("count", NUMBER, picked)
        bounds = [terms.make("less", CONDITION, size, pick.least), terms.make("less", CONDITION, pick.most, size)]
        found.append(("size", terms.every(list(map(terms.negate, bounds)))))
    return found


@dataclass(frozen=True, eq=False)
class Claim:
    """All that an option asks of a move. A demand that two options both make has the same number in each."""

    option: Option
    action: Action
    demands: dict[int, Term]
    pools: tuple[int | None, ...]  # by pick, if constant

    def may_overlap(self, rival: "Claim") -> bool:
        ours, theirs = self.option.picks, rival.option.picks
        pools = zip(self.pools, rival.pools, strict=False)
        return (
            len(ours) == len(theirs)
            and all(first is None or second is None or first & second for first, second in pools)
            and all(first.var.type.like(second.var.type) for first, second in zip(ours, theirs, strict=True))
        )

    def unclaimed_by(self, rival: "Claim") -> Condition:
        """That the rival would not allow the same words, given that this option's own demands are met."""
        option, other = self.option, rival.option
        pairs = list(zip(option.picks, other.picks, strict=True))
        same = {theirs.var: terms.read(ours.var) for ours, theirs in pairs} | {other.me: terms.read(option.me)}
        sizes = [
            terms.make("equal", CONDITION, terms.make("count", NUMBER, terms.read(ours.var)), terms.number(1))
            for ours, theirs in pairs
            if ours.form == "some" and theirs.form == "one"
        ]
        further = [term for number, term in rival.demands.items() if number not in self.demands]
        claimed = terms.every([*sizes, terms.substitute(terms.every(further), same)])
        return Condition(terms.negate(claimed), other.rule, (other.span,), forbids=True)


class Claims:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._claims: dict[Option, Claim] = {}

    def of(self, option: Option, action: Action) -> Claim:
        if option not in self._claims:
            roles: dict[Var, Hashable] = {pick.var: (at, pick.form) for at, pick in enumerate(option.picks)}
            roles[option.me] = "me"
            if action.answering:
                roles[action.answering.actor] = "actor"
                roles.update({var: ("answered", name) for var, name in action.answering.inherited})
            asked = [term for pick in option.picks for _, term in offers(pick)]
            asked += [condition.term for condition in option.conditions]
            pools = tuple(terms.known(pick.pool) if pick.pool else None for pick in option.picks)
            self._claims[option] = Claim(option, action, {self._number(term, roles): term for term in asked}, pools)
        return self._claims[option]

    def _number(self, term: Term, roles: dict[Var, Hashable]) -> int:
        """The same for terms that differ only in which variables play each role."""
        data = term.data
        if term.op in terms.BINDERS:
            roles, data = roles | {data: ("bound", len(roles))}, None
        elif term.op == "var":
            data = roles.get(data, data)
        shape = (term.op, term.type, data, *(self._number(arg, roles) for arg in term.args))
        return self._numbers.setdefault(shape, len(self._numbers))
