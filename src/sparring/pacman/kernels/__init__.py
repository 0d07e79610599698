"""The compiled simulator: the rules, the built-in players and ghosts, and their drivers.

Kernels take NumPy records, which Numba passes as bare pointers with every field at a fixed offset.
That costs no reference counting, unlike arrays, and reads like ordinary attributes.
"""
