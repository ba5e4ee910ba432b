millrace: 1
description: Each auction with its winning bid, which is the earliest of the highest.
mode: streaming
include: _nexmark.yaml
views:
  winning_bids:
    from: auctions
    join:
      - with: bids
        on: id = auction AND placed_at BETWEEN opened_at AND closes_at
    select: [auctions.*, bidder, price, placed_at, bid_extra: bids.extra]
    top: {n: 1, per: [id], order-by: [price DESC, placed_at]}
sinks:
  result: {from: winning_bids, connector: print}
