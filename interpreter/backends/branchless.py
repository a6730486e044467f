"""Working out both sides of a small branch, since a processor guesses badly at one that depends on the cards.

It gives operations of its own, `choose(condition, then, otherwise)`, which only masks of one word can be printed with.
"""

from collections import Counter
from itertools import count

from cardwright.interpreter.backends.addresses import SLACK, Addresses
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.rewrite import Body

_CHEAP = 3  # operations and loads that are worth a branch


def without_small_branches(function: ir.Function, addresses: Addresses) -> ir.Function:
    body = _Rewriter(function.body, addresses).body(function.body)
    return ir.Function(function.name, function.parameters, body, function.mask)


def _reads(body: Body) -> Counter[str]:
    return Counter(each.name for each in ir.expressions(body) if isinstance(each, ir.Local))


class _Rewriter:
    def __init__(self, whole: Body, addresses: Addresses) -> None:
        self.program = addresses.program
        self.reads = _reads(whole)
        self.numbers = count()

    def body(self, body: Body) -> Body:
        found: Body = []
        for each in body:
            if isinstance(each, ir.Set):
                found.append(ir.Set(each.local, self._expr(each.value)))
            elif isinstance(each, ir.If):
                found += self._if(each)
            elif isinstance(each, ir.While):
                found.append(ir.While(each.condition, self.body(each.body)))
            elif isinstance(each, ir.For):
                found.append(ir.For(each.local, each.start, each.stop, self.body(each.body)))
            else:
                found.append(each)
        return found

    def _if(self, branch: ir.If) -> Body:
        condition, then, otherwise = self._expr(branch.condition), self.body(branch.body), self.body(branch.otherwise)
        sets = [each for each in (*then, *otherwise) if isinstance(each, ir.Set)]
        if len(sets) < len(then) + len(otherwise) or sum(1 + self._cost(each.value) for each in sets) > _CHEAP:
            return [ir.If(condition, then, otherwise)]
        if len(then) == len(otherwise) == 1 and sets[0].local == sets[1].local:
            return [ir.Set(sets[0].local, self._choice(condition, sets[0].value, sets[1].value))]
        held = ir.Local(f"taken{next(self.numbers)}")
        found: Body = [ir.Set(held, condition)]
        for at, each in enumerate(sets):
            first = at < len(then)
            if _is_private(each.local, branch.body if first else branch.otherwise, self.reads):
                found.append(ir.Set(each.local, self._safe(each.value)))
            else:
                sides = (each.value, each.local) if first else (each.local, each.value)
                found.append(ir.Set(each.local, self._choice(held, *sides)))
        return found

    def _expr(self, node: ir.Expr) -> ir.Expr:
        if isinstance(node, ir.Op) and not all(isinstance(arg, ir.Const | ir.Local) for arg in node.args):
            return ir.Op(node.op, tuple(map(self._expr, node.args)), node.mask)
        if not isinstance(node, ir.Select):
            return node
        condition, then, otherwise = self._expr(node.condition), self._expr(node.then), self._expr(node.otherwise)
        if self._cost(then) + self._cost(otherwise) > _CHEAP:
            return ir.Select(condition, then, otherwise, node.mask)
        return self._choice(condition, then, otherwise)

    def _choice(self, condition: ir.Expr, then: ir.Expr, otherwise: ir.Expr) -> ir.Expr:
        return ir.Op("choose", (condition, self._safe(then), self._safe(otherwise)), then.mask or otherwise.mask)

    def _cost(self, node: ir.Expr) -> int:
        """More than is cheap for what could fail, or has an effect."""
        if isinstance(node, ir.Const | ir.Local):
            return 0
        if isinstance(node, ir.Op) and (node.op not in ("div", "mod") or _is_power_of_two(node.args[1])):
            return 1 + sum(map(self._cost, node.args))
        if isinstance(node, ir.Load) and 8 * self._size(node) <= SLACK:
            return 1 + self._cost(node.index)
        return _CHEAP + 1

    def _size(self, load: ir.Load) -> int:
        table = self.program.tables.get(load.array)
        return self.program.kernel.size(load.array) if table is None else len(table)

    def _safe(self, node: ir.Expr) -> ir.Expr:
        """An index that the branch would have guarded may be anything, so it is kept within twice the array."""
        if isinstance(node, ir.Op):
            return ir.Op(node.op, tuple(map(self._safe, node.args)), node.mask)
        if isinstance(node, ir.Load):
            within = (1 << max(self._size(node) - 1, 0).bit_length()) - 1
            return ir.Load(node.array, ir.op("and", self._safe(node.index), within), node.mask)
        return node


def _is_power_of_two(node: ir.Expr) -> bool:
    return isinstance(node, ir.Const) and ir.member(node) is not None


def _is_private(local: ir.Local, body: Body, all_reads: Counter[str]) -> bool:
    """Whether the body gives it a value before it reads it, and nothing else reads it at all."""
    for at, each in enumerate(body):
        if isinstance(each, ir.Set) and each.local == local:
            return _reads(body[at + 1 :])[local.name] == all_reads[local.name]
    return False
