millrace: 1
description: For each channel and day, how many bids, bidders and auctions there are in three ranges of price.
mode: streaming
include: _nexmark.yaml
views:
  channel_days:
    from: bids
    group-by:
      - channel
      - bid_day: date_format(placed_at, 'yyyy-MM-dd')
    aggregate:
      last_minute: max(date_format(placed_at, 'HH:mm'))
      all_bids: count(*)
      low_bids: count(*) FILTER (WHERE price < 10000)
      middle_bids: count(*) FILTER (WHERE price BETWEEN 10000 AND 999999)
      high_bids: count(*) FILTER (WHERE price >= 1000000)
      all_bidders: count(DISTINCT bidder)
      low_bidders: count(DISTINCT bidder) FILTER (WHERE price < 10000)
      middle_bidders: count(DISTINCT bidder) FILTER (WHERE price BETWEEN 10000 AND 999999)
      high_bidders: count(DISTINCT bidder) FILTER (WHERE price >= 1000000)
      all_auctions: count(DISTINCT auction)
      low_auctions: count(DISTINCT auction) FILTER (WHERE price < 10000)
      middle_auctions: count(DISTINCT auction) FILTER (WHERE price BETWEEN 10000 AND 999999)
      high_auctions: count(DISTINCT auction) FILTER (WHERE price >= 1000000)
sinks:
  result: {from: channel_days, connector: print}
