millrace: 1
description: A row for each part of the URL of each bid.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    unnest: {of: "split(url, '/')", as: part}
    select: [auction, part]
sinks:
  result: {from: result, connector: print}
