millrace: 1
description: Every two seconds, the auctions with the most bids in the last ten.
mode: streaming
include: _nexmark.yaml
views:
  counts:
    from: bids
    window: {type: hop, size: 10s, every: 2s}
    group-by: [auction]
    aggregate: {bid_count: count(*)}
    late: drop
  peaks:
    from: counts
    group-by: [window_start, window_end]
    aggregate: {most: max(bid_count)}
  hot_items:
    from: counts
    join:
      - with: peaks
        on: >-
          counts.window_start = peaks.window_start
          AND counts.window_end = peaks.window_end
          AND bid_count = most
    select: [counts.window_end, auction, bid_count]
sinks:
  result: {from: hot_items, connector: print}
