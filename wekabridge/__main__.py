import sys

from wekabridge.cli.main import main

sys.exit(main())
