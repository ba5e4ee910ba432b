millrace: 1
description: Each high bid, with each of the first three persons.
mode: streaming
include: _nexmark.yaml
views:
  result:
    from: bids
    join: {with: persons, type: cross}
    where: price >= 10000000 AND id < 903
    select: [auction, price, name]
sinks:
  result: {from: result, connector: print}
