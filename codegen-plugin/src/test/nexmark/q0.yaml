millrace: 1
description: Every bid, unchanged.
mode: streaming
include: _nexmark.yaml
views:
  all_bids:
    from: bids
    select: [auction, bidder, price, placed_at, extra]
sinks:
  result: {from: all_bids, connector: print}
