# Chance and expected score with no preview, for every board of the reach table.
kind = values
