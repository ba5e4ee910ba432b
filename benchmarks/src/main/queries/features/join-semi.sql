-- The bids of persons who also sell.
SELECT auction, bidder, price
FROM bids
WHERE EXISTS (SELECT 1 FROM auctions WHERE seller = bidder);
