"""`python -m dtlab`."""

from dtlab.cli import main

raise SystemExit(main())
