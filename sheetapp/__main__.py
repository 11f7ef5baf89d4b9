import sys

from sheetapp.cli import main

sys.exit(main())
