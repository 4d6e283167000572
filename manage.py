#!/usr/bin/env python
"""The same program as `sueca-club`."""

from sueca_club.cli import main

if __name__ == "__main__":
    main()
