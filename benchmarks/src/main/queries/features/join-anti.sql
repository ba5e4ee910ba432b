-- The bids of persons who never sell.
SELECT auction, bidder, price
FROM bids
WHERE NOT EXISTS (SELECT 1 FROM auctions WHERE seller = bidder);
