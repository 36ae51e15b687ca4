"""Tab-separated values."""

from functools import partial

from wekabridge.formats import csv

read_table = partial(csv.read_table, separator="\t")
write = partial(csv.write, separator="\t")
losses = csv.losses
