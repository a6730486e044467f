"""Random lines from a Lark grammar."""

import random
from collections import defaultdict

_NAMES = ["hand", "score", "x", "Grave-Robber", "défausse"]
_KINDS = {"CARD": ["7H", "10♠"], "INT": ["0", "3", "21"], "STRING": ['"Title"', "“a, b”"], "_OWNS": ["'s", "’s"]}


def random_lines(all_rules, keywords, start, seed, words=(), form=None):
    """Without end. A name is often one of `words`. Not every line can be read: a name may be taken for a keyword."""
    chance = random.Random(seed)
    spelled = {terminal: word.split()[-1] for word, terminal in keywords.items()}
    rules = defaultdict(list)
    for rule in all_rules:
        rules[rule.origin.name].append(rule)
    depths = _depths(all_rules)

    def expand(rule, depth):
        for symbol in rule.expansion:
            if not symbol.is_term:
                choices = rules[symbol.name]
                if chance.random() > 0.3 or depth > 25:
                    least = min(depths[each] for each in choices)
                    choices = [each for each in choices if depths[each] == least]
                yield from expand(chance.choice(choices), depth + 1)
            elif symbol.name == "NAME":
                yield chance.choice(words if words and chance.random() < 0.5 else _NAMES)
            else:
                word = chance.choice(_KINDS[symbol.name]) if symbol.name in _KINDS else spelled[symbol.name]
                yield word.upper() if chance.random() < 0.05 else word

    firsts = [rule for rule in rules[start] if form in (None, rule.alias)]
    while True:
        yield " ".join(expand(chance.choice(firsts), 0))


def _depths(rules):
    """For each rule, how deep its shallowest tree is."""
    of_symbol, of_rule = {}, {}
    while len(of_rule) < len(rules):
        known = dict(of_symbol)
        for rule in rules:
            inner = [known.get(symbol.name) for symbol in rule.expansion if not symbol.is_term]
            if rule not in of_rule and None not in inner:
                of_rule[rule] = 1 + max(inner, default=0)
                of_symbol.setdefault(rule.origin.name, of_rule[rule])
    return of_rule
