"""A combat companion for tabletop players."""
