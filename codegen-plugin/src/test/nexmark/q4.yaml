millrace: 1
description: The average winning price in each category.
mode: streaming
include: _nexmark.yaml
views:
  winning_prices:
    from: auctions
    join:
      - with: bids
        on: id = auction AND placed_at BETWEEN opened_at AND closes_at
    group-by: [id, category]
    aggregate: {winning_price: max(price)}
  by_category:
    from: winning_prices
    group-by: [category]
    aggregate: {average_price: avg(winning_price)}
sinks:
  result: {from: by_category, connector: print}
