"""Campaigns: their state, the deeds that change it, and the store that never loses one."""
