"""The numbers that the kernel shares with the Python around it. Unlike its neighbours, this module is imported."""

# Faults
RUNAWAY = 1
TOO_DEEP = 2
NO_MOVE = 3
OVERFLOW = 4
DIVISION = 5
SEVERAL = 6
NO_OWNER = 7
WIDE_RANGE = 8
COMBINATIONS = 9
NESTED_AT_ONCE = 10
BAD_DIE = 11
ON_ITSELF = 12
MANY_WAYS = 20
ENDLESS_CHAIN = 64  # plus FAULT_KINDS times the rules that it names, as digits to the base CHAIN_BASE, each plus 1
FAULT_KINDS = 128
CHAIN_BASE = 0x4000

# Events, with their details
SAID = 1  # seat, option, depth, the move's arguments; then, where copies are told apart, each pick's piles
COMMITTED = 2  # seat
MOVED = 3  # cards, source, destination, under, what each seat can place afterwards
SHUFFLED = 4  # zone
REVEALED = 5  # cards, audience, and what each zone holds
TOLD = 6  # audience, zone, how many match, their positions, type of what was asked, what was asked
ROLLED = 7  # face
STORED = 8  # track, owner, value
TURN = 9  # seat
ROUND = 10  # number
PHASE = 11  # index
FIRED = 12  # rule
CANCELLED_MOVE = 13  # depth
EXTRA_TURN = 14  # seat
SKIPPED = 15  # seat
ELIMINATED = 16  # seat
REVERSED = 17
CHANCE = 18  # the outcome, as `chance=` would give it
ANNOUNCED = 19  # which announcement, its values
BROUGHT_BACK = 20  # seat
ABILITY = 21  # rule, card, what each seat can place
ABILITY_DONE = 22
STORED_ON_CARD = 23  # track, card, the new value, the whole state just before (or None, after very many)
SAT_OUT = 30  # seat
DICE_ROLLED = 31  # the new faces, their zone, what each seat can place afterwards
TURNED_OVER = 40  # cards, zone, whether face up

# The stages of a combination
TAKE = 1  # some cards
SAME = 2  # keep the cards of one rank, say
FORK = 3  # go on in two ways
OPEN = 4  # remember the pool
CLOSE = 5  # bring it back, less what was taken
PART = 6  # drop the cards that are like those taken since the OPEN
AGAIN = 7  # go on, or go round once more

# What a search for a combination is for
FINDING = 1
COUNTING = 2
MEASURING = 3
UNITING = 4
LISTING = 5
RANKING = 6

BY_NAME = 1  # copies are one choice in a search
BY_LOOKS = 2  # only those that the player who decides cannot tell apart
IN_A_ROW = 1  # a part of a ranked hand counts by its top card
OF_A_KIND = 2  # it counts by the rank that its cards share

UNFINISHED = -1  # `now.ending` of a game that reached the move limit
LOOK_DEPTH = 8  # how far up and down a stack of cards on cards a seat looks to tell two copies apart
PRIVATE = 16  # added to the owner of an input of the network: it is of a hidden pile, which rivals leave out
