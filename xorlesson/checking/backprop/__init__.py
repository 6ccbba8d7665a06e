"""Check a backprop for the lessons' networks, and name the fault.

The reader's function is run on a number of `cases`, and its `attempts` are compared with
measured slopes. `model` is a backprop of any depth in which a step can be swapped for one of the
known `faults`. `diagnosis` finds the fewest swaps that give exactly the reader's numbers, and
`check` words the result.
"""
