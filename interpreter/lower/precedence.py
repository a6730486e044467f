"""Where two rules allow the same move, it is the earlier rule's."""

from collections.abc import Hashable, Iterator

from cardwright.dsl.records import node
from cardwright.dsl.typed import build, queries, terms
from cardwright.dsl.typed.nodes import Action, Condition, Option, Pick
from cardwright.dsl.typed.ops import BinaryOp, UnaryOp
from cardwright.dsl.typed.terms import Match, Over, Read, Term
from cardwright.dsl.typed.types import Var


def offers(pick: Pick) -> list[tuple[str, Term]]:
    """What makes an argument one of those on offer, as named conditions."""
    picked, found = build.read(pick.var), []
    for name, pool in (("kind" if pick.source else "pool", pick.pool), ("source", pick.source)):
        if pool is not None:
            outside = build.unary(UnaryOp.ANY, build.binary(BinaryOp.EXCEPT, picked, pool))
            inside = build.binary(BinaryOp.WITHIN, picked, pool) if pick.form == "one" else build.negate(outside)
            found.append((name, inside))
    if pick.least is not None and pick.most is not None:
        size = picked if pick.form == "number" else build.unary(UnaryOp.COUNT, picked)
        bounds = [build.binary(BinaryOp.LESS, size, pick.least), build.binary(BinaryOp.LESS, pick.most, size)]
        found.append(("size", build.every(list(map(build.negate, bounds)))))
    if fits := pick.fits:
        found.append(("fits", fits))
    return found


@node
class Claim:
    """All that an option asks of a move. A demand that two options both make has the same number in each."""

    option: Option
    action: Action
    demands: dict[int, Term]
    numbers: int  # those of the demands, as a mask
    pools: tuple[int | None, ...]  # by pick, if constant
    first_pool: int  # all that the first pick could be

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
        further = [term for number, term in rival.demands.items() if number not in self.demands]
        return Condition(build.negate(self._met(rival, further)), rival.option.rule, (rival.option.span,), forbids=True)

    def allowed_by(self, rival: "Claim") -> Term:
        """That the rival would allow the same words."""
        return self._met(rival, list(rival.demands.values()))

    def _met(self, rival: "Claim", demands: list[Term]) -> Term:
        option, other = self.option, rival.option
        pairs = list(zip(option.picks, other.picks, strict=True))
        same = {theirs.var: build.read(ours.var) for ours, theirs in pairs} | {other.me: build.read(option.me)}
        sizes = [
            build.binary(BinaryOp.EQUAL, build.unary(UnaryOp.COUNT, build.read(ours.var)), build.number(1))
            for ours, theirs in pairs
            if ours.form == "some" and theirs.form == "one"
        ]
        return build.every([*sizes, build.substitute(build.every(demands), same)])


class Claims:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._claims: dict[Option, Claim] = {}
        self._numbered: dict[Hashable, dict[Term, int]] = {}  # by the roles of the variables
        self._unclaimed: dict[Hashable, Condition] = {}

    def of(self, option: Option, action: Action) -> Claim:
        if option not in self._claims:
            roles: dict[Var, Hashable] = {pick.var: (at, pick.form) for at, pick in enumerate(option.picks)}
            roles[option.me] = "me"
            if action.answering:
                roles[action.answering.actor] = "actor"
                roles.update({var: ("answered", name) for var, name in action.answering.inherited})
            asked = [term for pick in option.picks for _, term in offers(pick)]
            asked += [condition.term for condition in option.conditions]
            pools = tuple(queries.at_most(pick.pool) if pick.pool else None for pick in option.picks)
            numbered = self._numbered.setdefault(tuple(roles.items()), {})
            numbered |= {term: self._number(term, roles) for term in asked if term not in numbered}
            demands = {numbered[term]: term for term in asked}
            numbers, first = sum(1 << number for number in demands), pools[0] if pools else None
            self._claims[option] = Claim(option, action, demands, numbers, pools, first or -1)
        return self._claims[option]

    def unclaimed(self, claim: Claim, rivals: list[Claim]) -> Iterator[Condition]:
        """Options that have the same variables get the very same condition, which is then lowered once."""
        variables = (claim.option.me, *(pick.var for pick in claim.option.picks))
        for rival in rivals:
            key = (variables, rival, rival.numbers & ~claim.numbers)
            if key not in self._unclaimed:
                self._unclaimed[key] = claim.unclaimed_by(rival)
            yield self._unclaimed[key]

    def _number(self, term: Term, roles: dict[Var, Hashable]) -> int:
        """The same for terms that differ only in which variables play each role."""
        detail = terms.detail(term)
        if isinstance(term, Over):
            roles, detail = roles | {term.var: ("bound", len(roles))}, None
        elif isinstance(term, Match):
            roles = roles | {term.var: ("bound", len(roles))}
        elif isinstance(term, Read):
            detail = roles.get(term.var, term.var)
        shape = (term.declared, term.type, detail, *(self._number(arg, roles) for arg in term.args))
        return self._numbers.setdefault(shape, len(self._numbers))
