# The best four-piece setup for five known pieces, and the mean score of every chosen setup.
kind = advice
