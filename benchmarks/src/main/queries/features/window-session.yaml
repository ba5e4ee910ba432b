millrace: 1
description: What each bidder bids before a pause of a second.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    window: {type: session, gap: 1s}
    group-by: [bidder]
    aggregate: {bid_count: count(*), total: sum(price)}
    late: drop
sinks:
  result: {from: result, connector: print}
