# Every instance reports the same esclusa_account_*, esclusa_queue_* and cluster gauges, hence max. Counters are summed.
groups:
  - name: esclusa
    rules:
      - alert: EsclusaQuotaNearlyUsed
        expr: max by (account) (esclusa_account_tps / esclusa_account_quota_tps) >= 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.account }} uses {{ $value | humanizePercentage }} of its quota. Raise it, or reserve a peak."

      - alert: EsclusaThrottling
        expr: sum by (account, policy) (rate(esclusa_refusals_total[2m])) >= 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The policy {{ $labels.policy }} refuses {{ $value | humanize }} calls a second of {{ $labels.account }}."

      - alert: EsclusaOutOfCapacity
        expr: sum(rate(esclusa_refusals_total{policy="capacity"}[2m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The cluster is shedding load. Add instances, or give the database more.

      - alert: EsclusaConsumerMarked
        expr: max by (account) (esclusa_account_marked_consumers) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A consumer of {{ $labels.account }} receives without deleting, and has been slowed."

      - alert: EsclusaBacklogGrowing
        expr: |
          max by (account, queue) (esclusa_queue_messages{state="active"}) > 1000
          and max by (account, queue) (deriv(esclusa_queue_messages{state="active"}[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The consumers of {{ $labels.account }}/{{ $labels.queue }} are falling behind."

      - alert: EsclusaStorageNearlyFull
        expr: max by (account) (esclusa_account_stored_bytes / esclusa_account_max_stored_bytes) >= 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.account }} stores {{ $value | humanizePercentage }} of what it may. At 100% sends are refused."

      - alert: EsclusaCallsFailing
        expr: sum(rate(esclusa_call_failures_total[5m])) > 0.01 * sum(rate(esclusa_calls_total[5m]))
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of calls get a 5xx. The log has the cause.

      - alert: EsclusaDatabaseUnreachable
        expr: esclusa_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} gets no answer from its database."
