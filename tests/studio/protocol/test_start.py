import json

import pytest

from cardwright.dsl.source import bundled_games
from cardwright.studio.protocol.fixed import documents
from cardwright.studio.protocol.wire import to_json
from tests.studio.support import copy_of, project_of, remix_of


@pytest.mark.parametrize("game", bundled_games())
def test_every_bundled_game_opens_as_a_copy_and_as_a_remix(ask, game):
    copy, remix = (ask("rules.check", project=each(game)) for each in (copy_of, remix_of))
    assert (copy["valid"], remix["valid"], remix["title"]) == (True, True, f"My {copy['title']}")


def test_a_mistake_in_a_bundled_file_leads_to_a_document_that_the_page_can_fetch(ask):
    found = ask("rules.check", project=project_of('language 1\nremix "X" of cuttle\nzone points: shared, face up\n'))
    files = {each["place"]["file"] for each in found["diagnostics"]}
    assert "bundled:games/cuttle.rules" in files
    assert json.loads(to_json(documents()["files/games/cuttle.rules"]())).startswith("language 1")
