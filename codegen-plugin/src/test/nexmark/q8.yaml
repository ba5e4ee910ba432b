millrace: 1
description: Who joined and opened an auction within the same ten seconds.
mode: streaming
include: _nexmark.yaml
views:
  newcomers:
    from: persons
    window: {size: 10s}
    group-by: [id, name]
    late: drop
  sellers:
    from: auctions
    window: {size: 10s}
    group-by: [seller]
    late: drop
  new_sellers:
    from: newcomers
    join:
      - with: sellers
        on: >-
          id = seller
          AND newcomers.window_start = sellers.window_start
          AND newcomers.window_end = sellers.window_end
    select: [id, name, newcomers.window_start]
sinks:
  result: {from: new_sellers, connector: print}
