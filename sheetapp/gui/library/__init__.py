"""The Library: every system's rules to browse, and house-rule packs to edit."""
