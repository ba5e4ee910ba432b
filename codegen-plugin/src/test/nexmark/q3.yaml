millrace: 1
description: Who sells in one category, from three states.
mode: streaming
include: _nexmark.yaml
views:
  local_sellers:
    from: auctions
    join:
      - with: persons
        on: seller = persons.id
    where: category = 10 AND state IN ('CA', 'ID', 'OR')
    select: [name, city, state, auction: auctions.id]
sinks:
  result: {from: local_sellers, connector: print}
