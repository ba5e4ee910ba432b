# yaml-language-server: $schema=../../../target/millrace-test-schema.json
tests:
  regions come in the order of their revenue:
    given:
      - sales: ../../../data/sales.csv
    expect:
      by_region:
        rows:
          - {region: South, orders: 3, revenue: 192.50}
          - {region: North, orders: 4, revenue: 158.00}
          - {region: East, orders: 3, revenue: 56.00}
          - {region: West, orders: 2, revenue: 45.50}

  a sale without a price counts its units, and no revenue:
    given:
      - sales:
          - {product: Rye flour, quantity: 2, price: 2.40}
          - {product: Rye flour, quantity: 3}
          - {product: Rolled oats, quantity: 1}
    expect:
      product_totals:
        rows:
          - {product: Rye flour, units: 5, revenue: 4.80}
          - {product: Rolled oats, units: 1, revenue: null}
