millrace: 1
include: [_payments.yaml]

functions:
  shout: library.Shout

views:
  names:
    from: payments
    select:
      - payer: shout(payer)
      - cents

sinks:
  out: {from: names, connector: print}
