-- The average winning price of each seller's last ten auctions.
-- Flink 2.2.1 has no OVER of ten rows on an updating input, so a rank picks the ten. That gives
-- each seller's current average, rather than a row for each sale.
WITH sales AS (
  SELECT id, seller, closes_at, MAX(price) AS winning_price
  FROM auctions
  JOIN bids ON id = auction AND placed_at BETWEEN opened_at AND closes_at
  GROUP BY id, seller, closes_at
),
ranked AS (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY seller ORDER BY closes_at DESC, id DESC) AS place
  FROM sales
)
-- AVG of whole numbers is a DOUBLE in a spec, and cut to a whole number in Flink without the cast.
SELECT seller, AVG(CAST(winning_price AS DOUBLE)) AS average_price
FROM ranked
WHERE place <= 10
GROUP BY seller;
