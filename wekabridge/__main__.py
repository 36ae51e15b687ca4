import sys

from wekabridge.cli.main import program

sys.exit(program())
