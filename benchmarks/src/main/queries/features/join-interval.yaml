millrace: 1
description: The bids in the first five seconds of an auction.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    join:
      with: auctions
      on: auction = id AND placed_at BETWEEN opened_at AND opened_at + INTERVAL '5' SECOND
    select: [auction, price, seller]
    late: drop
sinks:
  result: {from: result, connector: print}
