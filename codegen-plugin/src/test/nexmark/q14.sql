-- Bids in a range of euros, with their part of the day and a count from a user's function.
CREATE FUNCTION occurrences AS 'dev.millrace.nexmark.Occurrences';

SELECT auction, bidder, price * 0.908 AS euros,
  CASE
    WHEN HOUR(placed_at) BETWEEN 8 AND 18 THEN 'day'
    WHEN HOUR(placed_at) IN (7, 19) THEN 'twilight'
    ELSE 'night'
  END AS part_of_day,
  placed_at, extra, occurrences(extra, 'c') AS letters_c
FROM bids
WHERE price * 0.908 > 1000000 AND price * 0.908 < 50000000;
