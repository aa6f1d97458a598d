"""Journal entries, and the history that undoes and redoes them."""
