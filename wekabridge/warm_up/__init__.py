"""Compiling kernels before they are needed, by running small jobs in other processes."""
