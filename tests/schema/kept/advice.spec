kind = advice
root = __X__X__XX/__X__X__XX/__X__X__XX/__X__X__XX/__X__XXXXX/__X__XXXXX
lines = 6
