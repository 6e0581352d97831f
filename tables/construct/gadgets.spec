# The gadgets of `pcbase construct --method paper`. No rule set affects them.
kind = gadgets
