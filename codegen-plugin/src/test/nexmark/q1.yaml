millrace: 1
description: Every bid, with its price turned from dollars into euros.
mode: streaming
include: _nexmark.yaml
views:
  bids_in_euros:
    from: bids
    select: [auction, bidder, euros: price * 0.908, placed_at, extra]
sinks:
  result: {from: bids_in_euros, connector: print}
