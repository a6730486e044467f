from cardwright import load
from cardwright.workbench.idle_blocks import idle_blocks
from tests.support import source


def test_a_block_that_does_nothing_is_found_out():
    text = """
        language 1
        remix "Idle" of cuttle
        use catch-up help
            setting catch-up-gap = 500
        use wild cards
            setting wild = Two
            extend action wild "Play a wild card"
                only if turn-number is 0
        use trump suit
            value power = card's rank
        use handicap
        """
    idle = idle_blocks(load(source(text)), ["catch-up-help", "wild-cards", "trump-suit", "handicap"], games=2)
    assert idle == {
        "catch-up-help": ["none of its rules fired"],
        "wild-cards": ["none of its moves was made"],
        "trump-suit": ["its standing rules changed nothing"],
    }
