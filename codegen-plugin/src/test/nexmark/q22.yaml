millrace: 1
description: Bids with the first three folders of their URL.
mode: streaming
include: _nexmark.yaml
views:
  with_folders:
    from: bids
    select:
      - auction
      - bidder
      - price
      - channel
      - first_folder: split_index(url, '/', 3)
      - second_folder: split_index(url, '/', 4)
      - third_folder: split_index(url, '/', 5)
sinks:
  result: {from: with_folders, connector: print}
