millrace: 1
description: The bids in the same ten seconds as the opening of their auction.
mode: streaming
include: _nexmark.yaml
views:
  placed: {from: bids, window: {size: 10s}}
  opened: {from: auctions, window: {size: 10s}}
  result:
    from: placed
    as: b
    join:
      with: opened
      as: a
      on: auction = id AND b.window_start = a.window_start AND b.window_end = a.window_end
    select: [auction, price, seller]
    late: drop
sinks:
  result: {from: result, connector: print}
