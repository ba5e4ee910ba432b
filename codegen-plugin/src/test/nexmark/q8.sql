-- Who joined and opened an auction within the same ten seconds.
WITH newcomers AS (
  SELECT window_start, window_end, id, name
  FROM TUMBLE(TABLE persons, DESCRIPTOR(joined_at), INTERVAL '10' SECOND)
  GROUP BY window_start, window_end, id, name
),
sellers AS (
  SELECT window_start, window_end, seller
  FROM TUMBLE(TABLE auctions, DESCRIPTOR(opened_at), INTERVAL '10' SECOND)
  GROUP BY window_start, window_end, seller
)
SELECT id, name, newcomers.window_start
FROM newcomers
JOIN sellers
  ON id = seller
  AND newcomers.window_start = sellers.window_start
  AND newcomers.window_end = sellers.window_end;
