"""J48: C4.5 release 8."""
