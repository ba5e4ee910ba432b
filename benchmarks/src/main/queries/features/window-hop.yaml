millrace: 1
description: What each bidder bids in the last ten seconds, every two.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    window: {type: hop, size: 10s, every: 2s}
    group-by: [bidder]
    aggregate: {bid_count: count(*), total: sum(price)}
    late: drop
sinks:
  result: {from: result, connector: print}
