"""The Cards screen."""
