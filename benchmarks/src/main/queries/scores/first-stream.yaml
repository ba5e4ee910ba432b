millrace: 1
description: Each game's running total.
mode: streaming
include: _scores.yaml
views:
  totals:
    from: scores
    group-by: [game]
    aggregate: {total: sum(score)}
sinks:
  result: {from: totals, connector: print}
