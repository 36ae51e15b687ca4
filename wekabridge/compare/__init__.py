"""The harness that checks the native backend against real Weka."""
