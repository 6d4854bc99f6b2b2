"""Deciding, from what a feed remembers and what its page shows, what it holds and when it is due. No I/O."""
