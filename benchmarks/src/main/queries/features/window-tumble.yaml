millrace: 1
description: What each bidder bids in every ten seconds.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    window: {size: 10s}
    group-by: [bidder]
    aggregate: {bid_count: count(*), total: sum(price)}
    late: drop
sinks:
  result: {from: result, connector: print}
