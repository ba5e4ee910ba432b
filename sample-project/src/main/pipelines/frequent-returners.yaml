# yaml-language-server: $schema=../../../target/millrace-schema.json
millrace: 1
description: TPC-DS query 1. Customers who return 20% more than their store's average.
include: [_tpcds.yaml]

params:
  year: {type: INT, default: 2000}
  state: {type: STRING, default: TN}

views:
  customer_returns:
    from: store_returns
    join:
      - with: date_dim
        on: sr_returned_date_sk = d_date_sk
    where: d_year = ${year}
    group-by:
      - customer_key: sr_customer_sk
      - store_key: sr_store_sk
    aggregate:
      returned: sum(sr_return_amt)
  store_thresholds:
    from: customer_returns
    group-by: [store_key]
    aggregate:
      threshold: avg(returned) * 1.2
  frequent_returners:
    from: customer_returns
    join:
      - with: store_thresholds
        on: customer_returns.store_key = store_thresholds.store_key
      - with: store
        on: s_store_sk = customer_returns.store_key
      - with: customer
        on: c_customer_sk = customer_key
    where: returned > threshold AND s_state = ${state}
    select: [c_customer_id]
    order-by: [c_customer_id]
    limit: 100

sinks:
  customers: {from: frequent_returners, connector: print}
