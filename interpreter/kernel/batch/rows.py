"""What the kernel hands back from a batch: where each number stands in a row, and why a call returned."""

# Every row starts with the number of its game; a row of results or of details goes on with the outcome.
ROW_GAME = 0
ROW_OUTCOME = 1

# A row of results.
RESULT_MOVES = 2
RESULT_TURNS = 3
RESULT_CHOICES = 4  # decisions with more than one legal move
RESULT_SIMULATIONS = 5
RESULT_PAYOFFS = 6  # one for each seat from here on, if the game has a payoff

# A row of details holds a game's counters from here on: those of each measure of the lead, then those of each title.
DETAIL_COUNTERS = 2

LEAD_CHANGES = 0
LEAD_DECIDED = 1
LEAD_COMEBACK = 2
LEAD_CONFIRMED = 3
LEAD_WIDTH = 4
LEAD_MEASURES = 2

# Those of the first title.
TIMES_POSSIBLE = LEAD_MEASURES * LEAD_WIDTH
TIMES_CHOSEN = TIMES_POSSIBLE + 1
TIMES_OPEN = TIMES_POSSIBLE + 2
TIMES_PREFERRED = TIMES_POSSIBLE + 3
TIMES_FIRED = TIMES_POSSIBLE + 4
TIMES_BARRED = TIMES_POSSIBLE + 5
TITLE_WIDTH = 6

# A row of swings.
SWING_OPTION = 1
SWING_CARD = 2
SWING_FOUND = 3
SWING_WIDTH = 4

# The ways in which chance hands a seat a card, the most telling first.
GIVEN = 0  # a card that is for sale, as a gift
PICKED = 1  # one of those on offer in a draft, in place of the seat's own choice
DRAWN = 2  # from a shuffled pile
TURNED_UP = 3  # from a shuffled pile onto the table, in the seat's turn
LUCK_WAYS = 4

# For each way and group of cards: how often it came, then a `Ratio` of the chance gained over the luck had with it.
WORTH_WIDTH = 6
LUCK_ONE = 4096  # a certain win, and one card

# What `run_games` gives.
OUT_OF_FUEL = 0  # or of room for rows
ALL_PLAYED = 1
MOVE_WANTED = 2  # the caller chooses for this seat, and puts the move in `work`
MOVE_MADE = 3  # the move in `work` is about to be played
EXPERT_WANTED = 4  # a search has begun, which is for `run_expert_games` to go on with
