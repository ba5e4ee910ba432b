-- The ten highest bids of each auction. Of equal bids, the earlier comes first.
WITH ranked AS (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY auction ORDER BY price DESC, placed_at) AS place
  FROM bids
)
SELECT *
FROM ranked
WHERE place <= 10;
