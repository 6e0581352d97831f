# The best four-piece setup for any seven known pieces, and sets to memorise for each leftover.
kind = openers
