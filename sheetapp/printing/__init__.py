"""Cards and the one-page sheet, as PDF."""
