millrace: 1
description: Functions of text, time and numbers on each bid.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    select:
      - shouted: UPPER(channel) || '!'
      - page: REGEXP_REPLACE(url, '[?].*', '')
      - initials: SUBSTRING(extra FROM 1 FOR 2)
      - bid_minute: DATE_FORMAT(placed_at, 'HH:mm')
      - fee: (price * 3 + 50) / 100
      - digits: CAST(price AS STRING)
sinks:
  result: {from: result, connector: print}
