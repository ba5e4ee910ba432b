millrace: 1
description: The highest bids of every ten seconds.
mode: streaming
include: _nexmark.yaml
views:
  peaks:
    from: bids
    window: {size: 10s}
    aggregate: {highest: max(price)}
    select: [last_moment: window_time, highest]
    late: drop
  highest_bids:
    from: bids
    join:
      - with: peaks
        on: >-
          price = highest
          AND placed_at > last_moment - INTERVAL '10' SECOND
          AND placed_at <= last_moment
    select: [auction, bidder, price, placed_at, extra]
    late: drop
sinks:
  result: {from: highest_bids, connector: print}
