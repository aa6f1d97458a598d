"""What players have done from their phones: told to the GM, who can take each thing back."""
