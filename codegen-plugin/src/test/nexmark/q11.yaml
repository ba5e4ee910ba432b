millrace: 1
description: How many bids each bidder makes before a pause of ten seconds.
mode: streaming
include: _nexmark.yaml
views:
  sessions:
    from: bids
    window: {type: session, gap: 10s}
    group-by: [bidder]
    aggregate: {bid_count: count(*)}
    late: drop
sinks:
  result: {from: sessions, connector: print}
