millrace: 1
description: One source, grouped two ways into two sinks by one job.
mode: streaming
include: _scores.yaml
views:
  total_scores:
    from: scores
    group-by: [name: upper(name)]
    aggregate: {score: sum(score)}
  best_scores:
    from: scores
    group-by: [name: lower(name)]
    aggregate: {score: max(score)}
sinks:
  totals: {from: total_scores, connector: print}
  best: {from: best_scores, connector: print}
