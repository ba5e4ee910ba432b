millrace: 1
description: How many bids of each bidder arrive in every ten seconds of the wall clock.
mode: streaming
include: _nexmark.yaml
views:
  arrivals:
    from: bids
    select: [bidder, arrived_at: proctime()]
  counts:
    from: arrivals
    window: {on: arrived_at, size: 10s}
    group-by: [bidder]
    aggregate: {bid_count: count(*)}
sinks:
  result: {from: counts, connector: print}
