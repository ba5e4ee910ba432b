millrace: 1
description: The ten highest bids of each auction. Of equal bids, the earlier comes first.
mode: streaming
include: _nexmark.yaml
views:
  top_bids:
    from: bids
    top: {n: 10, per: [auction], order-by: [price DESC, placed_at], rank: place}
sinks:
  result: {from: top_bids, connector: print}
