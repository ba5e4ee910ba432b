# yaml-language-server: $schema=../../../target/millrace-test-schema.json
tests:
  only the returns of the chosen year count:
    params: {year: 1998}
    given:
      - date_dim:
          - {d_date_sk: 1, d_year: 1998}
          - {d_date_sk: 2, d_year: 2000}
      - store_returns:
          - {sr_returned_date_sk: 1, sr_customer_sk: 7, sr_store_sk: 1, sr_return_amt: 10.00}
          - {sr_returned_date_sk: 1, sr_customer_sk: 7, sr_store_sk: 1, sr_return_amt: 2.50}
          - {sr_returned_date_sk: 2, sr_customer_sk: 7, sr_store_sk: 1, sr_return_amt: 99.00}
    expect:
      customer_returns:
        rows:
          - {customer_key: 7, store_key: 1, returned: 12.50}

  a customer must be a fifth above the average of a store in the state:
    given:
      - customer_returns: # A view's rows stand in for all that it is made from.
          - {customer_key: 1, store_key: 1, returned: 121}
          - {customer_key: 2, store_key: 1, returned: 120}
          - {customer_key: 3, store_key: 1, returned: 59}
          - {customer_key: 2, store_key: 2, returned: 500}
          - {customer_key: 3, store_key: 2, returned: 10}
      - store:
          - {s_store_sk: 1, s_state: TN}
          - {s_store_sk: 2, s_state: OH}
      - customer:
          - {c_customer_sk: 1, c_customer_id: one}
          - {c_customer_sk: 2, c_customer_id: two}
          - {c_customer_sk: 3, c_customer_id: three}
    expect:
      store_thresholds:
        rows:
          - {store_key: 1, threshold: 120}
          - {store_key: 2, threshold: 306}
      customers:
        rows:
          - {c_customer_id: one}
