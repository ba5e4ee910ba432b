millrace: 1
description: Each bid, with the total of its auction so far.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    select:
      - auction
      - price
      - total: sum(price) OVER (PARTITION BY auction ORDER BY placed_at)
    late: drop
sinks:
  result: {from: result, connector: print}
