# Every board on a way from the empty board to a 4-line perfect clear, with pcPotential for each
# bag residue and hold state. For one setup alone, copy this file and add `root` and `lines`.
kind = reach
