"""The fight. `play` defines the rules; `exact` and `sampler` restate them for speed."""
