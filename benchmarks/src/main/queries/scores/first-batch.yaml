millrace: 1
description: Each game's total, in order.
include: _scores.yaml
views:
  totals:
    from: scores
    group-by: [game]
    aggregate: {total: sum(score)}
    order-by: [game]
sinks:
  result: {from: totals, connector: print}
