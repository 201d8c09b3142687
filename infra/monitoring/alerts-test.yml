# promtool test rules alerts-test.yml
rule_files:
  - alerts.yml

tests:
  - name: a healthy cluster raises nothing, though two instances report the same gauges
    interval: 1m
    input_series:
      - {series: 'esclusa_account_tps{account="shop", instance="a"}', values: 79x30}
      - {series: 'esclusa_account_tps{account="shop", instance="b"}', values: 79x30}
      - {series: 'esclusa_account_quota_tps{account="shop", instance="a"}', values: 100x30}
      - {series: 'esclusa_account_quota_tps{account="shop", instance="b"}', values: 100x30}
      - {series: 'esclusa_refusals_total{account="shop", policy="quota"}', values: 0+30x30}
      - {series: 'esclusa_refusals_total{account="shop", policy="capacity"}', values: 7x30}
      - {series: 'esclusa_account_marked_consumers{account="shop"}', values: 0x30}
      - {series: 'esclusa_queue_messages{account="shop", queue="jobs", state="active"}', values: 90000-100x30}
      - {series: 'esclusa_account_stored_bytes{account="shop"}', values: 79x30}
      - {series: 'esclusa_account_max_stored_bytes{account="shop"}', values: 100x30}
      - {series: 'esclusa_calls_total{outcome="passed"}', values: 0+1000x30}
      - {series: 'esclusa_call_failures_total', values: 0+9x30}
      - {series: 'esclusa_database_up{instance="a"}', values: 1x30}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 30m, exp_samples: []}

  - name: each rule fires on its own trouble
    interval: 1m
    input_series:
      - {series: 'esclusa_account_tps{account="shop"}', values: 80x30}
      - {series: 'esclusa_account_quota_tps{account="shop"}', values: 100x30}
      - {series: 'esclusa_refusals_total{account="shop", policy="capacity", instance="a"}', values: 0+40x30}
      - {series: 'esclusa_refusals_total{account="shop", policy="capacity", instance="b"}', values: 0+40x30}
      - {series: 'esclusa_account_marked_consumers{account="shop"}', values: 1x30}
      - {series: 'esclusa_queue_messages{account="shop", queue="jobs", state="active"}', values: 1000+100x30}
      - {series: 'esclusa_account_stored_bytes{account="shop"}', values: 80x30}
      - {series: 'esclusa_account_max_stored_bytes{account="shop"}', values: 100x30}
      - {series: 'esclusa_calls_total{outcome="passed"}', values: 0+1000x30}
      - {series: 'esclusa_call_failures_total', values: 0+11x30}
      - {series: 'esclusa_database_up{instance="a"}', values: 0x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="EsclusaQuotaNearlyUsed"}', value: 1}
          - {labels: '{alertname="EsclusaThrottling"}', value: 1}
          - {labels: '{alertname="EsclusaOutOfCapacity"}', value: 1}
          - {labels: '{alertname="EsclusaConsumerMarked"}', value: 1}
          - {labels: '{alertname="EsclusaBacklogGrowing"}', value: 1}
          - {labels: '{alertname="EsclusaStorageNearlyFull"}', value: 1}
          - {labels: '{alertname="EsclusaCallsFailing"}', value: 1}
          - {labels: '{alertname="EsclusaDatabaseUnreachable"}', value: 1}
