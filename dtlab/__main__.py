"""`python -m dtlab`."""

from dtlab.commands.cli import main

raise SystemExit(main())
