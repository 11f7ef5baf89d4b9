"""Files: saving safely, reading forgivingly, and what is kept in the user's own folders."""
