"""Events that wait for real dice and decisions: what the roll sheet shows."""
