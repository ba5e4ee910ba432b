millrace: 1
description: Every bid, written as CSV.
mode: batch
include: _nexmark.yaml
params:
  archive: {type: STRING, default: target/archive}
sinks:
  archive:
    from: bids
    connector: filesystem
    format: csv
    options: {path: "${archive}", csv.header: false}
