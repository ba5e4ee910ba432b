millrace: 1
description: A batch job in which one view is read twice.
include: _orders.yaml
mode: batch
params:
  output: {example: out}
views:
  totals:
    from: orders
    group-by: [product]
    aggregate: {quantity: sum(quantity)}
  overall:
    from: totals
    aggregate: {everything: sum(quantity)}
  shares:
    sql: SELECT product, quantity, everything FROM totals CROSS JOIN overall
sinks:
  shares:
    from: shares
    connector: filesystem
    format: csv
    options: {path: "${output}"}
  rejects: {from: rejects, connector: blackhole}
