"""Cards and the one-page sheet, as PDF. Laying out is pure and gives marks; only `pdf` and `fonts` use reportlab."""

from sheetapp.printing.deck import card_preview

__all__ = ["card_preview"]
