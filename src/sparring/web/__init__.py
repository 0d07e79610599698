"""The game registry, the servers, and the pages that they serve."""
