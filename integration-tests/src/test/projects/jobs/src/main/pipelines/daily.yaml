millrace: 1
mode: streaming

params:
  input: {type: STRING, example: visits.csv}

sources:
  visits:
    connector: filesystem
    format: csv
    options:
      path: ${input}
    columns:
      pages: INT
      seen: TIMESTAMP_LTZ(3)
    watermark: {on: seen, delay: 1s}
    checks:
      some_pages: pages > 0
    on-error: reject

views:
  days:
    from: visits
    window: {size: 1d}
    aggregate:
      pages: sum(pages)
    late: drop

sinks:
  days: {from: days, connector: print}
  rejects: {from: rejects, connector: print}
