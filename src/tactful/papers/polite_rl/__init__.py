"""Niu and Bansal: a politeness classifier, and Polite-RL, the replier that it rewards."""
