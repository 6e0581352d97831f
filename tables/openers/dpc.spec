# T-spin doubles from a leftover and a bag, each followed by a perfect clear with the next bag.
kind = dpc
