-- Each bid, with the total of its auction so far.
SELECT auction, price, SUM(price) OVER (PARTITION BY auction ORDER BY placed_at) AS total
FROM bids;
