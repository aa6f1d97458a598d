"""Which horrors are secret, and what follows from that."""
