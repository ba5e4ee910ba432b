-- The bids in one category, each with all that is known of its auction.
SELECT bids.*, item, description, initial_bid, reserve, opened_at, closes_at, seller, category,
  auctions.extra AS auction_extra
FROM bids
JOIN auctions ON auction = id
WHERE category = 10;
