"""An incident that was over well before the data ends. A search for a lasting rise misses it."""

from datetime import datetime

import numpy as np

from faultchain.core.times import Window
from faultchain.telemetry.prepare.time_bins import HARM, SHORTEST_BASELINE, Signals, bin_levels

# One bin is a spike.
SHORTEST_EPISODE = 2
# The rest of a series' time reaches up to this quantile, which leaves room for a second episode.
REST_QUANTILE = 0.95
# An episode lies this many times as far above the series' median as the rest reaches,
CLEARANCE = 2
# and at least this far. In the scale of the levels, that is twice the usual value.
LEAST_RISE = 0.4


def find_episode(signals: Signals, end: datetime) -> Window | None:
    """The stretch in which some symptom stands out most from all the rest of its time."""
    binned = bin_levels(signals, HARM, end)
    if binned is None:
        return None
    times, edges, levels = binned
    above = levels - np.nanmedian(levels, axis=1, keepdims=True)
    above = above[np.nanmax(above, axis=1) >= LEAST_RISE]
    found = filter(None, map(_episode_in, above))
    _, first, after = max(found, default=(0, 0, 0))
    if not after:
        return None
    last = times.filter(times < edges[after])[-1] if after < len(edges) else times[-1]
    return Window(edges[first], last)


def _episode_in(above: np.ndarray) -> tuple[float, int, int] | None:
    """Its weight, its first bin and the bin after its last."""
    # The run with the largest sum, where a bin counts against it if it is below half the peak.
    sums = np.append(0, np.nancumsum(above - np.nanmax(above) / 2))
    after = int((sums - np.minimum.accumulate(sums)).argmax())
    first = after - int(sums[after::-1].argmin())
    seen = ~np.isnan(above)
    if seen[:first].sum() < SHORTEST_BASELINE or seen[first:after].sum() < SHORTEST_EPISODE:
        return None
    rise = np.nanmean(above[first:after])
    rest = np.nanquantile(np.delete(above, slice(first, after)), REST_QUANTILE)
    if rise < max(LEAST_RISE, CLEARANCE * rest):
        return None
    return float(rise * np.sqrt(after - first)), first, after
