millrace: 1
description: A stream with every step whose plan or operator the runtime edits.
include: _orders.yaml
mode: streaming
params:
  product: {default: tea}
views:
  windows:
    from: orders
    window: {size: 1 min, offset: 15s}
    aggregate: {quantity: sum(quantity)}
    late: reject
  largest:
    from: orders
    select: [product, id, quantity]
    top: {n: 1, per: [product], order-by: [quantity DESC]}
  totals:
    from: orders
    group-by: [product]
    aggregate: {quantity: sum(quantity)}
    state-ttl: 7d
  chosen:
    sql: SELECT id FROM orders WHERE product = ${product}
  reasons:
    from: rejects
    select: [relation, reason]
sinks:
  windows: {from: windows, connector: print}
  largest: {from: largest, connector: print}
  totals: {from: totals, connector: print}
  chosen: {from: chosen, connector: print}
  reasons: {from: reasons, connector: print}
