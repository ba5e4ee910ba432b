millrace: 1
description: Each bid, with its auction as that was at the time.
mode: streaming
include: _nexmark.yaml
views:
  newest:
    from: auctions
    deduplicate: {key: id, keep: last, by: opened_at}
    select: [id, item, opened_at]
  result:
    from: bids
    join: {with: newest, as-of: placed_at, on: auction = id}
    select: [auction, price, item]
    late: drop
sinks:
  result: {from: result, connector: print}
