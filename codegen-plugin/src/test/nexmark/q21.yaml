millrace: 1
description: Bids with the id of their channel, which is either well known or named in the URL.
mode: streaming
include: _nexmark.yaml
views:
  with_ids:
    from: bids
    select:
      - auction
      - bidder
      - price
      - channel
      - channel_id: >-
          CASE lower(channel)
            WHEN 'web' THEN '0'
            WHEN 'phone' THEN '1'
            WHEN 'tablet' THEN '2'
            WHEN 'mail' THEN '3'
            ELSE regexp_extract(url, '[?&]channel_id=([^&]+)', 1)
          END
  identified:
    from: with_ids
    where: channel_id IS NOT NULL
sinks:
  result: {from: identified, connector: print}
