millrace: 1
description: All bids and auctions, paired where a bid reaches the reserve.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    join: {with: auctions, type: full, on: auction = id AND price >= reserve}
    select: [auction, price, id, seller]
sinks:
  result: {from: result, connector: print}
