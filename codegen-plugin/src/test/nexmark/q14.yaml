millrace: 1
description: Bids in a range of euros, with their part of the day and a count from a user's function.
mode: streaming
include: _nexmark.yaml
functions:
  occurrences: dev.millrace.nexmark.Occurrences
views:
  large_bids:
    from: bids
    where: price * 0.908 > 1000000 AND price * 0.908 < 50000000
    select:
      - auction
      - bidder
      - euros: price * 0.908
      - part_of_day: >-
          CASE
            WHEN hour(placed_at) BETWEEN 8 AND 18 THEN 'day'
            WHEN hour(placed_at) IN (7, 19) THEN 'twilight'
            ELSE 'night'
          END
      - placed_at
      - extra
      - letters_c: occurrences(extra, 'c')
sinks:
  result: {from: large_bids, connector: print}
