# yaml-language-server: $schema=../../../target/millrace-test-schema.json
tests:
  names are grouped whatever their letter case:
    given:
      - scores:
          - {name: Ab, score: 10}
          - {name: aB, score: 30}
          - {name: cd, score: 5}
      - scores:
          - {name: ab, score: 20}
    expect:
      total_scores:
        changes: # Within a step, max-delay merges the updates of a key.
          - +I: {name: AB, score: 40}
          - +I: {name: CD, score: 5}
          - -U: {name: AB, score: 40}
          - +U: {name: AB, score: 60}
      best:
        rows:
          - {name: ab, score: 30}
          - {name: cd, score: 5}

  a total that overflows stops the job:
    given:
      - scores:
          - {name: ab, score: 9223372036854775807}
          - {name: ab, score: 1}
    expect:
      fails: view 'total_scores'
