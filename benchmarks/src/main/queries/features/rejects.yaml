millrace: 1
description: The sixth of the bids that fail a check are set aside as JSON.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    select: [auction, bidder, price]
    checks: {serious: price >= 1000}
    on-error: reject
sinks:
  result: {from: result, connector: print}
  set_aside: {from: rejects, connector: blackhole}
