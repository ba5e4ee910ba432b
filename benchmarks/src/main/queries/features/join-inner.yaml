millrace: 1
description: Each bid that reaches the reserve, with its seller.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    join: {with: auctions, type: inner, on: auction = id AND price >= reserve}
    select: [auction, price, id, seller]
sinks:
  result: {from: result, connector: print}
