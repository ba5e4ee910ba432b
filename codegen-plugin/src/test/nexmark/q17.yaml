millrace: 1
description: For each auction and day, its bids in three ranges of price, and figures on their prices.
mode: streaming
include: _nexmark.yaml
views:
  auction_days:
    from: bids
    group-by:
      - auction
      - bid_day: date_format(placed_at, 'yyyy-MM-dd')
    aggregate:
      all_bids: count(*)
      low_bids: count(*) FILTER (WHERE price < 10000)
      middle_bids: count(*) FILTER (WHERE price BETWEEN 10000 AND 999999)
      high_bids: count(*) FILTER (WHERE price >= 1000000)
      lowest: min(price)
      highest: max(price)
      total: sum(price)
      average: avg(price)
sinks:
  result: {from: auction_days, connector: print}
