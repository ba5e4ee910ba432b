-- For each auction and day, its bids in three ranges of price, and figures on their prices.
SELECT auction, DATE_FORMAT(placed_at, 'yyyy-MM-dd') AS bid_day,
  COUNT(*) AS all_bids,
  COUNT(*) FILTER (WHERE price < 10000) AS low_bids,
  COUNT(*) FILTER (WHERE price BETWEEN 10000 AND 999999) AS middle_bids,
  COUNT(*) FILTER (WHERE price >= 1000000) AS high_bids,
  MIN(price) AS lowest,
  MAX(price) AS highest,
  SUM(price) AS total,
  -- AVG of whole numbers is a DOUBLE in a spec, and cut to a whole number in Flink without the cast.
  AVG(CAST(price AS DOUBLE)) AS average
FROM bids
GROUP BY auction, DATE_FORMAT(placed_at, 'yyyy-MM-dd');
