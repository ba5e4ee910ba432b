millrace: 1
description: The bids of persons who never sell.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    join: {with: auctions, type: anti, on: seller = bidder}
    select: [auction, bidder, price]
sinks:
  result: {from: result, connector: print}
