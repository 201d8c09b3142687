# List every instance as a target: counters are each instance's own.
rule_files:
  - alerts.yml

scrape_configs:
  - job_name: esclusa
    scrape_interval: 15s
    metrics_path: /q/metrics
    authorization:
      # A file that holds ESCLUSA_ADMIN_TOKEN.
      credentials_file: operator-token
    static_configs:
      - targets: ["127.0.0.1:8080"]
