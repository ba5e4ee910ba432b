# yaml-language-server: $schema=../../../target/millrace-schema.json
millrace: 1
description: Four TPC-DS tables as the benchmark's generator writes them.

params:
  data: {type: STRING, default: target/tpcds}

sources:
  store_returns:
    connector: filesystem
    format: csv
    options:
      path: ${data}/store_returns.dat
      csv.field-delimiter: "|"
      csv.header: false
    columns:
      sr_returned_date_sk: BIGINT
      sr_return_time_sk: BIGINT
      sr_item_sk: BIGINT
      sr_customer_sk: BIGINT
      sr_cdemo_sk: BIGINT
      sr_hdemo_sk: BIGINT
      sr_addr_sk: BIGINT
      sr_store_sk: BIGINT
      sr_reason_sk: BIGINT
      sr_ticket_number: BIGINT
      sr_return_quantity: INT
      sr_return_amt: DECIMAL(7, 2)
      sr_return_tax: DECIMAL(7, 2)
      sr_return_amt_inc_tax: DECIMAL(7, 2)
      sr_fee: DECIMAL(7, 2)
      sr_return_ship_cost: DECIMAL(7, 2)
      sr_refunded_cash: DECIMAL(7, 2)
      sr_reversed_charge: DECIMAL(7, 2)
      sr_store_credit: DECIMAL(7, 2)
      sr_net_loss: DECIMAL(7, 2)
  date_dim:
    connector: filesystem
    format: csv
    options:
      path: ${data}/date_dim.dat
      csv.field-delimiter: "|"
      csv.header: false
    columns:
      d_date_sk: BIGINT
      d_date_id: STRING
      d_date: DATE
      d_month_seq: INT
      d_week_seq: INT
      d_quarter_seq: INT
      d_year: INT
      d_dow: INT
      d_moy: INT
      d_dom: INT
      d_qoy: INT
      d_fy_year: INT
      d_fy_quarter_seq: INT
      d_fy_week_seq: INT
      d_day_name: STRING
      d_quarter_name: STRING
      d_holiday: STRING
      d_weekend: STRING
      d_following_holiday: STRING
      d_first_dom: INT
      d_last_dom: INT
      d_same_day_ly: INT
      d_same_day_lq: INT
      d_current_day: STRING
      d_current_week: STRING
      d_current_month: STRING
      d_current_quarter: STRING
      d_current_year: STRING
  store:
    connector: filesystem
    format: csv
    options:
      path: ${data}/store.dat
      csv.field-delimiter: "|"
      csv.header: false
    columns:
      s_store_sk: BIGINT
      s_store_id: STRING
      s_rec_start_date: DATE
      s_rec_end_date: DATE
      s_closed_date_sk: BIGINT
      s_store_name: STRING
      s_number_employees: INT
      s_floor_space: INT
      s_hours: STRING
      s_manager: STRING
      s_market_id: INT
      s_geography_class: STRING
      s_market_desc: STRING
      s_market_manager: STRING
      s_division_id: INT
      s_division_name: STRING
      s_company_id: INT
      s_company_name: STRING
      s_street_number: STRING
      s_street_name: STRING
      s_street_type: STRING
      s_suite_number: STRING
      s_city: STRING
      s_county: STRING
      s_state: STRING
      s_zip: STRING
      s_country: STRING
      s_gmt_offset: DECIMAL(5, 2)
      s_tax_precentage: DECIMAL(5, 2)
  customer:
    connector: filesystem
    format: csv
    options:
      path: ${data}/customer.dat
      csv.field-delimiter: "|"
      csv.header: false
    columns:
      c_customer_sk: BIGINT
      c_customer_id: STRING
      c_current_cdemo_sk: BIGINT
      c_current_hdemo_sk: BIGINT
      c_current_addr_sk: BIGINT
      c_first_shipto_date_sk: BIGINT
      c_first_sales_date_sk: BIGINT
      c_salutation: STRING
      c_first_name: STRING
      c_last_name: STRING
      c_preferred_cust_flag: STRING
      c_birth_day: INT
      c_birth_month: INT
      c_birth_year: INT
      c_birth_country: STRING
      c_login: STRING
      c_email_address: STRING
      c_last_review_date_sk: BIGINT
