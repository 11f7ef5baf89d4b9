import sys

from sheetapp.cli import start

sys.exit(start())
