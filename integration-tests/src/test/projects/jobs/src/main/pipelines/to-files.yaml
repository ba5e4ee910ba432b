millrace: 1
include: [_payments.yaml]

params:
  output: {type: STRING, example: totals}

views:
  totals_by_payer:
    from: payments
    group-by: [payer]
    aggregate:
      cents: sum(cents)

sinks:
  totals:
    from: totals_by_payer
    connector: filesystem
    format: csv
    options:
      path: ${output}
