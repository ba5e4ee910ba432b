millrace: 1
description: Each bid, with its seller if it reaches the reserve.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    join: {with: auctions, type: left, on: auction = id AND price >= reserve}
    select: [auction, price, id, seller]
sinks:
  result: {from: result, connector: print}
