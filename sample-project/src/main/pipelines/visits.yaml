# yaml-language-server: $schema=../../../target/millrace-schema.json
millrace: 1
description: Visits to each page per minute. One that arrives after its minute has closed is set aside.
mode: streaming
checkpoint: none

params:
  input: {type: STRING, default: data/visits.csv}

sources:
  visits:
    connector: filesystem
    format: csv
    options:
      path: ${input}
    columns:
      page: STRING
      at: TIMESTAMP(3)
    watermark: {on: at, delay: 5s}
    on-error: reject

views:
  per_minute:
    from: visits
    window: {size: 1 min}
    group-by: [page]
    aggregate:
      visits: count(*)
    late: reject

sinks:
  counted: {from: per_minute, connector: print}
  set_aside: {from: rejects, connector: print}
