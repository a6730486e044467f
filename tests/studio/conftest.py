import json

import pytest

from cardwright.studio.protocol.dispatch import answer
from cardwright.studio.protocol.session import Session
from tests.studio.support import Refused


@pytest.fixture
def ask():
    """Calls an operation as the page does, through JSON. Raises Refused."""
    session = Session()

    def call(op, /, **args):
        reply = json.loads(answer(session, json.dumps({"op": op, "args": args})))
        if "ok" in reply:
            return reply["ok"]
        assert reply["error"]["kind"] != "fault", reply["error"]["message"]
        raise Refused(reply["error"])

    return call
