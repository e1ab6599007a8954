"""`python -m cyplugin`."""

from cyplugin.cli import main

main()
