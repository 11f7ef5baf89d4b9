"""The one pure function, `derive`, and what it returns. Nothing here knows any game."""
