millrace: 1
description: A user's function on each bid.
mode: streaming
include: _nexmark.yaml
functions:
  occurrences: dev.millrace.nexmark.Occurrences
views:
  result:
    from: bids
    select:
      - auction
      - letters_e: occurrences(url, 'e')
sinks:
  result: {from: result, connector: print}
