"""The statistics of a playtest. These modules know votes and ratings, not studies or pages."""
