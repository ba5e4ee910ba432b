millrace: 1
description: Each auction, with the bids that reach its reserve.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    join: {with: auctions, type: right, on: auction = id AND price >= reserve}
    select: [auction, price, id, seller]
sinks:
  result: {from: result, connector: print}
