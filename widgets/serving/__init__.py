"""The parts of the kit’s own server: its kernels, its guard, and sharing with the table."""
