-- Every bid, unchanged.
SELECT auction, bidder, price, placed_at, extra
FROM bids;
