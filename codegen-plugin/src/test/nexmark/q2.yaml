millrace: 1
description: The prices bid in a sample of the auctions.
mode: streaming
include: _nexmark.yaml
views:
  sampled:
    from: bids
    where: auction % 123 = 0
    select: [auction, price]
sinks:
  result: {from: sampled, connector: print}
