millrace: 1
checkpoint: {every: 1s}
params:
  input: {example: takings}
sources:
  payments:
    connector: filesystem
    format: csv
    options: {path: "${input}", source.monitor-interval: 200ms}
    columns: {shop: STRING, cents: INT}
views:
  totals:
    from: payments
    group-by: [shop]
    aggregate:
      cents: sum(cents)
sinks:
  takings: {from: totals, connector: print}
