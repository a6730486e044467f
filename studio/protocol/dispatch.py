"""From the text of a request to the text of its reply.

A request is `{"op": "module.function", "args": {…}}`. A reply is `{"ok": …}`, or `{"error": {…}}` with a `kind`, a
`message` and `diagnostics`. The kind is `refused` for what a person can mend, `forgotten` for what the page has to make
again, and `fault` for a mistake of Cardwright's own.
"""

import inspect
import json
import logging
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

from cardwright.dsl.diagnostics import Diagnostic, RulesError
from cardwright.interpreter.runtime.errors import IllegalMove, RunError, SaveError
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import OPERATIONS, Forgotten, Session
from cardwright.studio.protocol.wire import to_json
from cardwright.workbench.errors import Refusal

# The modules that have operations. Each is imported only when it is first asked for, since that is slow in a browser.
PARTS = (
    "balance",
    "cards",
    "export",
    "help",
    "incoming",
    "link",
    "playtest",
    "printing",
    "remix",
    "rules",
    "start",
    "table",
    "thorough",
)


def answer(session: Session, request: str) -> str:
    try:
        function, arguments = _read(request)
        return to_json({"ok": function(session, **arguments)})
    except Refusal as error:
        return failure("refused", str(error), error.diagnostics)
    except RulesError as error:
        return failure("refused", "The rules have a mistake.", error.diagnostics)
    except RunError as error:
        return failure("refused", "A rule failed in play.", [error.diagnostic])
    except (IllegalMove, SaveError) as error:
        return failure("refused", str(error))
    except Forgotten:
        return failure("forgotten", "Cardwright had to start again.")
    except (MemoryError, RecursionError):
        return failure("refused", "This is too large or too deeply nested to work out here.")
    except Exception as error:
        logging.getLogger(__name__).debug("an operation failed", exc_info=True)
        return failure("fault", f"Cardwright itself went wrong ({type(error).__name__}: {error}). Your text is safe.")


def failure(kind: str, message: str, diagnostics: Iterable[Diagnostic] = ()) -> str:
    return to_json({"error": {"kind": kind, "message": message, "diagnostics": list(diagnostics)}})


def _read(request: str) -> tuple[Callable[..., object], dict[str, object]]:
    try:
        asked = json.loads(request)
        name, arguments = str(asked["op"]), dict(asked.get("args", {}))
    except (ValueError, LookupError, TypeError):
        raise Refusal("This is not a request of the studio.") from None
    if (part := name.partition(".")[0]) in PARTS:
        import_module(f"{__package__}.{part}")
    if name not in OPERATIONS:
        raise Refusal(f'The studio has no operation "{name[:80]}".')
    signature = _signature(name)
    try:
        signature.bind(None, **arguments)
    except TypeError as error:
        raise Refusal(f"{name}: {error}") from None
    for key, value in arguments.items():
        kind = signature.parameters[key].annotation
        if kind is Project or (kind == Project | None and value is not None):
            arguments[key] = Project.from_json(value)
    return OPERATIONS[name], arguments


@cache
def _signature(name: str) -> inspect.Signature:
    return inspect.signature(OPERATIONS[name])
