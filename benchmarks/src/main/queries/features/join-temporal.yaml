millrace: 1
description: Each bid, with the newest item that the bidder had on sale at the time.
mode: streaming
include: _nexmark.yaml
views:
  newest:
    from: auctions
    deduplicate: {key: seller, keep: last, by: opened_at}
    select: [seller, item, opened_at]
  result:
    from: bids
    join: {with: newest, as-of: placed_at, on: bidder = seller}
    select: [auction, price, item]
    late: drop
sinks:
  result: {from: result, connector: print}
