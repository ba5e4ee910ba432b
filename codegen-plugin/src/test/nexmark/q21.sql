-- Bids with the id of their channel, which is either well known or named in the URL.
WITH with_ids AS (
  SELECT auction, bidder, price, channel,
    CASE LOWER(channel)
      WHEN 'web' THEN '0'
      WHEN 'phone' THEN '1'
      WHEN 'tablet' THEN '2'
      WHEN 'mail' THEN '3'
      ELSE REGEXP_EXTRACT(url, '[?&]channel_id=([^&]+)', 1)
    END AS channel_id
  FROM bids
)
SELECT *
FROM with_ids
WHERE channel_id IS NOT NULL;
