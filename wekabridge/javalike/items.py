"""An *item* is a row number and that row's rank in some order, packed into one integer for sorting."""

from wekabridge.compiled import inlined, signed


@inlined
def item_of(rank: int, row: int) -> int:
    return int((signed(rank) << 32) | row)


@inlined
def row_of(item: int) -> int:
    return item & 0xFFFFFFFF


@inlined
def rank_of(item: int) -> int:
    return (item >> 32) & 0xFFFFFFFF
