"""The cards themselves: the rules page, the practice table, and a hand drawn trick by trick."""
