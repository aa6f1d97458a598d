"""What all games share: the contract, `Play`, minds, conditions, the clock and tables."""
