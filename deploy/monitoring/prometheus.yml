# For Compose, where a service's name resolves to all its replicas. The rules expect these job names.
global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: gateway
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [gateway], type: A, port: 8081}]
  - job_name: thumb-service
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [thumb-service], type: A, port: 8081}]
  - job_name: blog-service
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [blog-service], type: A, port: 8081}]
  - job_name: job-executor
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [job-executor], type: A, port: 8081}]
