"""The state, and the sizes and tables of one game. The state's arrays lie in one flat list, in this order."""

from cardwright.interpreter.kernel.basics import Functions, Ints, Mask, Masks, functions, given, scratch, state, table

PLAYERS: int = given()
TEAMS: int = given()  # 0 when each plays alone
CARDS: int = given()
ZONES: int = given()  # each owner's pile counts as one; zone 0 is out of play
DEPTH: int = given()  # frames
ARGUMENTS: int = given()  # the most that any move has
OPTIONS: int = given()
RULES: int = given()
NUMBER_SLOTS: int = given()
SET_SLOTS: int = given()
OWN_VARIABLES: int = given()  # of endings, that each seat has for itself
HAS_COPIES: int = given()
TELLS_APART: int = given()  # some option may offer two copies of a card as two choices
NEEDS_KNOWLEDGE: int = given()  # which copies those are may depend on what the chooser remembers
FEW: int = given()  # the largest pool whose sets BINOMIALS can count
HAS_LISTS: int = given()  # some option LISTS
HAS_PAYOFF: int = given()
SITS_OUT: int = given()  # some rule has players sit out
MOVE_LIMIT: int = given()
STEP_LIMIT: int = given()
NUMBER_LIMIT: int = given()
RANGE_LIMIT: int = given()
ALL_CARDS: Mask = given()
ALL_SEATS: Mask = given()
DICE: Mask = given()  # the cards that are faces of dice
SPARE_ZONE: int = given()  # holds those that no die shows

ORDERED: Ints = table()  # by zone
OWNER: Masks = table()  # by zone: its seat, or its team's first
HOST: Ints = table()  # by zone: the card that it lies on, or -1
ALWAYS_SEEN: Masks = table()  # by zone
START_ZONE: Ints = table()  # by card
COPIES: Masks = table()  # by card: the cards of the same name
DIE_SIDES: Ints = table()  # how many a die has; then for each, a card of that face
TEAM: Masks = table()  # by seat
BINOMIALS: Ints = table()  # n choose k at n * (FEW + 1) + k
START_NUMBERS: Ints = table()
START_SETS: Masks = table()

# Where cards stand in NUMBERS and SETS. Each table starts with its length.
CARD_TRACKS: Ints = table()  # slots of SETS that hold cards
CARD_VARIABLES: Ints = table()  # the same, each the first of DEPTH slots
NUMBERS_ON_CARDS: Ints = table()  # each the first of CARDS slots
SETS_ON_CARDS: Ints = table()
OPEN_NUMBERS: Ints = table()  # those of NUMBERS_ON_CARDS that are not secret
OPEN_SETS: Ints = table()  # the same of SETS_ON_CARDS, but for those that hold cards
PILES_ON_CARDS: Ints = table()  # each the first of CARDS zones
UNLISTED_TRACKS: Ints = table()  # those of CARD_TRACKS that are bookkeeping, which is neither seen nor secret
TRACK_EYES: Masks = table()  # beside CARD_TRACKS: the seats that see it
TRACK_HOST: Ints = table()  # beside CARD_TRACKS: the card that it is on, or -1

# A prompt is a list of options, an option is a kind of move, and each of its picks is a step.
PROMPT_START: Ints = table()  # by prompt, into PROMPT_OPTIONS; one more entry ends the last
PROMPT_OPTIONS: Ints = table()
FIRST_STEP: Ints = table()  # by option; a move without picks has one step, which offers only 0
VERB_OF: Ints = table()  # by option
PICKS: Ints = table()  # by option
TAKES_SET: Ints = table()  # by option: its last pick is of several cards
PLAIN: Ints = table()  # by option: each member that its first step offers is a whole move
SCREENED: Ints = table()  # by option: that pick has conditions of its own
LISTS: Ints = table()  # by option: that pick is a combination, and counts as screened
ENTRY: Ints = table()  # by option: the block of its action, or 0
PLACE: Ints = table()  # by option: where to blame a fault
APART: Ints = table()  # by option: it tells copies apart by their looks
PICKS_CARD: Ints = table()  # by step: it picks one card
LAST_READER: Ints = table()  # by step: the last level of its option whose offer may depend on this pick

BLOCKS: Functions = functions()  # each gives the next, or 0 to wait
STEPS: Functions = functions()  # each gives a mask of what can be picked after the picks in ARGS
SCREENS: Functions = functions()  # by option: whether `work.picked` meets its conditions
LISTERS: Functions = functions()  # by option that LISTS: it makes the sets on offer, and gives how many
FITTERS: Functions = functions()  # by the same: whether `work.picked` is its combination, as a listed set always is
ANNOUNCERS: Functions = functions()  # by option; they do nothing unless somebody is watching


class now:
    """The single slots of the state."""

    block: int  # where play goes on
    depth: int
    player: int  # who decides, or -1
    prompt: int
    source: int  # the zone to play from plus 1, or 0 for the usual ones
    active: int
    next_turn: int  # a seat plus 1, or 0
    backwards: int
    resuming: int  # a position has set whose turn it is
    phase: int
    turn_number: int
    round_number: int
    moves: int
    moves_before_turn: int
    moves_before_round: int
    last_verb: int
    streak: int
    everyone: Mask  # not eliminated
    missed: int  # actions that were not asked for, because their player was out
    committed: Mask  # have chosen at once, and it has not taken effect
    sealed: int  # those choices are still unseen
    ending: int  # the place that ended the game plus 1, UNFINISHED, or 0
    winners: Mask
    losers: Mask
    random: int
    watching: int  # knowledge is kept up to date; a rollout has no use for it


EXTRA_TURNS: Ints = state(PLAYERS)
SKIPS: Ints = state(PLAYERS)
COMMITTED_OPTION: Ints = state(PLAYERS)
COMMITTED_ARGS: Ints = state(PLAYERS * ARGUMENTS)
COMMITTED_SET: Masks = state(PLAYERS)

RETURN_TO: Ints = state(DEPTH)
ME: Ints = state(DEPTH)
CANCELLED: Ints = state(DEPTH)
NUMBERS: Ints = state(NUMBER_SLOTS)  # tracks, then DEPTH slots for each variable
SETS: Masks = state(SET_SLOTS)

HOLDS: Masks = state(ZONES)
WHERE: Ints = state(CARDS)
# An ordered zone is a ring of its cards and the node CARDS + zone. Any other node is a ring by itself.
UP: Ints = state(CARDS + ZONES)
DOWN: Ints = state(CARDS + ZONES)

# From here on, nothing changes while nobody is watching.
EYES: Masks = state(ZONES)  # the seats that see into it
KNOWN: Masks = state(PLAYERS + 1)  # the cards that a seat can place; last, those that all know that all can place
HINTED: Masks = state(PLAYERS)  # the other cards that it knows something of
MAYBE: Masks = state(PLAYERS * CARDS)  # for each of those, what it could be


class work:
    """The single slots beside the state. `option`, ARGS and `picked` are the move being made."""

    option: int
    picked: Mask
    base: int  # a step that picks a number offers base + each member
    least: int  # the sizes that a step of several cards allows
    most: int
    opening: int  # the first entry of PROMPT_OPTIONS, or of SHORTLIST, that `can_move` found to have a move
    offer: Mask  # what its first step offered, and from which base
    offer_base: int
    steps: int
    old_timing: int  # this step is replayed as release 1.0 took it
    seat: int  # whom and what a question from outside is about
    card: int


ARGS: Ints = scratch(ARGUMENTS)
LINE: Ints = scratch(CARDS + 1)
OWN_NUMBERS: Ints = scratch(OWN_VARIABLES * PLAYERS + 1)
OWN_SETS: Masks = scratch(OWN_VARIABLES * PLAYERS + 1)
FIRINGS: Ints = scratch(RULES + 1)  # by rule: how often it has fired, for whoever zeroes and reads it
UNCOUNTED: Ints = scratch(RULES + 1)  # by rule: 1 while it is running and has yet to change anything
