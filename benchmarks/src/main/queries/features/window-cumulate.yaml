millrace: 1
description: What each bidder bids so far in ten seconds, every two.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    window: {type: cumulate, size: 10s, every: 2s}
    group-by: [bidder]
    aggregate: {bid_count: count(*), total: sum(price)}
    late: drop
sinks:
  result: {from: result, connector: print}
