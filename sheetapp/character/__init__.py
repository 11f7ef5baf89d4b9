"""The frozen character, and the edits that make a new one from it."""
