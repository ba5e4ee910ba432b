-- The bids in the first five seconds of an auction.
SELECT auction, price, seller
FROM bids
JOIN auctions ON auction = id AND placed_at BETWEEN opened_at AND opened_at + INTERVAL '5' SECOND;
