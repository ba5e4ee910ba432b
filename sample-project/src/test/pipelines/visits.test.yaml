# yaml-language-server: $schema=../../../target/millrace-test-schema.json
tests:
  a minute closes, and a later visit to it is rejected:
    given:
      - visits:
          - {page: home, at: 2026-03-02 10:00:05}
          - {page: home, at: 2026-03-02 10:00:50}
      - expect:
          per_minute: {rows: []}
      - watermark: {visits: 2026-03-02 10:01:00}
      - expect:
          per_minute:
            rows:
              - {window_start: 2026-03-02 10:00:00, page: home, visits: 2}
      - restart
      - visits:
          - {page: home, at: 2026-03-02 10:00:55}
    expect:
      per_minute:
        rows:
          - {page: home, visits: 2}
      rejects:
        rows:
          - relation: per_minute
            reason: "arrived late: its window had closed"
            record: '{"page":"home","at":"2026-03-02 10:00:55"}'

  a visit may be five seconds behind the latest:
    given:
      - visits:
          - {page: cart, at: 2026-03-02 10:01:04}
          - {page: cart, at: 2026-03-02 10:00:59}
          - {page: cart, at: 2026-03-02 10:01:05}
          - {page: cart, at: 2026-03-02 10:00:59} # too late by now
    expect:
      counted:
        rows:
          - {window_start: 2026-03-02 10:00:00, visits: 1}
          - {window_start: 2026-03-02 10:01:00, visits: 2}
      set_aside:
        rows:
          - {relation: per_minute}

  a line that cannot be read is rejected:
    given:
      - visits:
          - home,2026-03-02 10:00:05
          - cart,yesterday
    expect:
      per_minute:
        rows:
          - {page: home, visits: 1}
      rejects:
        rows:
          - {relation: visits, record: "cart,yesterday"}
