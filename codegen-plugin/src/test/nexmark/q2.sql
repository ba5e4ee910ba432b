-- The prices bid in a sample of the auctions.
SELECT auction, price
FROM bids
WHERE auction % 123 = 0;
