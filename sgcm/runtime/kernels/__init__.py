"""Numba kernels for what lies between int8 products. Import them late: Numba is slow to load, and only x86 has it."""
