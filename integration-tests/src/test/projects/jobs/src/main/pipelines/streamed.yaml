millrace: 1
include: [_payments.yaml]
mode: streaming

views:
  squares:
    from: payments
    select:
      - square: cents * cents

sinks:
  out: {from: squares, connector: print}
