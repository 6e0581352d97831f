# The exact number of deals that allow a perfect clear, for every state of `reach`.
kind = chance
