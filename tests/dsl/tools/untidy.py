"""A rules file before and after formatting."""

UNTIDY = """

# top
language   1
remix “Mine” of cuttle# why


setting goals=21 ,14,( 3+ - 2 )*5 ,3 -1
block race
   # about the rule
\x20\x20ending "Odd  # one"
     when opponent ’s score is 7     #   lucky\x20\x20
     winner is me
     # about the lines above
# about the end
"""
TIDY = """# top
language 1
remix "Mine" of cuttle  # why

setting goals = 21, 14, (3 + -2) * 5, 3 - 1
block race
    # about the rule
    ending "Odd  # one"
        when opponent's score is 7  #   lucky
        winner is me
        # about the lines above
# about the end
"""


POLISH = TIDY.replace("Mine", "Łukasz Żółć").replace("# why", "# gęś")
