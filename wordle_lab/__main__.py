import sys

from wordle_lab.cli import main

sys.exit(main())
