"""Runs of whole sentences that fit the model's input. `sizes` holds each sentence's token count."""

from collections.abc import Sequence


def window_around(sizes: Sequence[int], centre: range, room: int) -> range:
    """Grow a window from the sentences in `centre`, adding about as much text before them as after."""
    start, stop = centre.start, centre.start + 1
    room -= sizes[start]
    while stop < centre.stop and sizes[stop] <= room:
        room -= sizes[stop]
        stop += 1
    lead = 0  # tokens added before the centre, less those added after it
    while True:
        fits_before = start > 0 and sizes[start - 1] <= room
        fits_after = stop < len(sizes) and sizes[stop] <= room
        if fits_before and (lead <= 0 or not fits_after):
            start -= 1
            room -= sizes[start]
            lead += sizes[start]
        elif fits_after:
            room -= sizes[stop]
            lead -= sizes[stop]
            stop += 1
        else:
            return range(start, stop)


def covering_windows(sizes: Sequence[int], room: int) -> list[range]:
    """Divide all the sentences into consecutive windows."""
    windows: list[range] = []
    start = used = 0
    for index, size in enumerate(sizes):
        if used + size > room and index > start:
            windows.append(range(start, index))
            start, used = index, 0
        used += size
    return [*windows, range(start, len(sizes))]


def evenly(places: Sequence[int], count: int) -> list[Sequence[int]]:
    """Divide them into so many consecutive parts of about one size."""
    return [places[len(places) * at // count : len(places) * (at + 1) // count] for at in range(count)]
