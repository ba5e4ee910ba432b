millrace: 1
description: The last bid of each bidder in each auction.
mode: streaming
include: _nexmark.yaml
views:
  last_bids:
    from: bids
    deduplicate: {key: [bidder, auction], keep: last, by: placed_at}
sinks:
  result: {from: last_bids, connector: print}
