kind = gadgets
