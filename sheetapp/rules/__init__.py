"""Rules as data: the pack format, its formulas, and the rulebook that packs merge into."""
