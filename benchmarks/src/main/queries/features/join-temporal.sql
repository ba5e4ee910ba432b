-- Each bid, with its auction as that was at the time. An auction has one version, since Flink 2.2.1
-- loses a version that arrives after a newer one.
WITH newest AS (
  SELECT id, item, opened_at
  FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY opened_at DESC) AS place FROM auctions)
  WHERE place = 1
)
SELECT auction, price, item
FROM bids
JOIN newest FOR SYSTEM_TIME AS OF placed_at ON auction = id;
