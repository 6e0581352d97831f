# The best chance and first move of every start on the empty board, with seven pieces seen.
kind = see7
