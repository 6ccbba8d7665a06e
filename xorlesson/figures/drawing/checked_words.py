"""Words that state the sign of something, such as "rises". The doc tests read this table too."""

# In each pair, the first word says that a number is positive, and the second that it is negative.
UNMISTAKABLE = """rise/fall rises/falls rising/falling rose/fell raise/lower raises/lowers
    raising/lowering grow/shrink grows/shrinks grew/shrank increase/decrease increases/decreases
    positive/negative higher/lower larger/smaller faster/slower steeper/shallower longer/shorter"""
# These often state no sign, as in "add up" and "one more".
AMBIGUOUS = """up/down upwards/downwards high/low large/small more/less more/fewer right/left
    above/below steep/shallow uphill/downhill better/worse"""
SIGNS = {
    word: sign
    for pair in f"{UNMISTAKABLE} {AMBIGUOUS}".split()
    for word, sign in zip(pair.split("/"), (1, -1), strict=True)
}


def checked(word: str, *values: float) -> str:
    """The word, for a figure's text, provided that every value has the sign that it states."""
    if not (values and all(value * SIGNS[word.lower()] > 0 for value in values)):
        raise ValueError(f"The figure says {word}, but that rests on {list(map(float, values))}.")
    return word
