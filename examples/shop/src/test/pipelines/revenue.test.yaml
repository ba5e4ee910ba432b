# yaml-language-server: $schema=../../../target/millrace-test-schema.json
tests:
  a late order counts in the totals, but not in its minute:
    given:
      - products: &products
          - {id: 1, category: tea, price: 2.50}
      - orders:
          - {id: 1, product: 1, quantity: 2, at: 2026-03-02 10:00:10}
      - watermark: {orders: 2026-03-02 10:01:00}
      - restart
      - products:
          - {id: 1, category: tea, price: 3.00}
      - orders:
          - {id: 2, product: 1, quantity: 1, at: 2026-03-02 10:00:20}
    expect:
      sinks.minutes:
        rows:
          - {window_start: 2026-03-02 10:00:00, category: tea, orders: 1, revenue: 5.00}
      sinks.totals:
        rows:
          - {category: tea, orders: 2, revenue: 8.00}
      sinks.rejects:
        rows:
          - {relation: minutes}

  each kind of bad order is rejected:
    given:
      - products: *products
      - orders:
          - not JSON
          - {id: 1, product: 1, quantity: 0, at: 2026-03-02 10:00:10}
          - {id: 2, product: 9, quantity: 1, at: 2026-03-02 10:00:10}
    expect:
      sinks.totals: {rows: []}
      sinks.rejects:
        rows:
          - {relation: orders, record: not JSON}
          - {relation: orders, reason: 'fails the check ''positive'' with {"quantity":0}'}
          - {relation: sales, reason: 'fails the check ''known_product'' with {"category":null}'}
