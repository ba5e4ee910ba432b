-- Functions of text, time and numbers on each bid.
SELECT
  UPPER(channel) || '!' AS shouted,
  REGEXP_REPLACE(url, '[?].*', '') AS page,
  SUBSTRING(extra FROM 1 FOR 2) AS initials,
  DATE_FORMAT(placed_at, 'HH:mm') AS bid_minute,
  (price * 3 + 50) / 100 AS fee,
  CAST(price AS STRING) AS digits
FROM bids;
