millrace: 1
description: Every bid, written to files in a folder for each day and minute.
mode: streaming
include: _nexmark.yaml
params:
  archive: {type: STRING, default: target/nexmark-archive}
views:
  dated_bids:
    from: bids
    select:
      - auction
      - bidder
      - price
      - placed_at
      - extra
      - bid_day: date_format(placed_at, 'yyyy-MM-dd')
      - bid_minute: date_format(placed_at, 'HH:mm')
sinks:
  archive:
    from: dated_bids
    connector: filesystem
    format: csv
    options:
      path: ${archive}
      csv.header: false # as Flink's own csv writes none
    partition-by: [bid_day, bid_minute]
