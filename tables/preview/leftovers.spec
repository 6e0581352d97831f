# For each held piece and residue, the mean see-7 chance of the next perfect clear.
kind = leftovers
