-- The average winning price in each category.
WITH winning_prices AS (
  SELECT id, category, MAX(price) AS winning_price
  FROM auctions
  JOIN bids ON id = auction AND placed_at BETWEEN opened_at AND closes_at
  GROUP BY id, category
)
-- AVG of whole numbers is a DOUBLE in a spec, and cut to a whole number in Flink without the cast.
SELECT category, AVG(CAST(winning_price AS DOUBLE)) AS average_price
FROM winning_prices
GROUP BY category;
