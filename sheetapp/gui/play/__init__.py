"""The Play screen: find a move, see its numbers, roll it, and keep the round."""
