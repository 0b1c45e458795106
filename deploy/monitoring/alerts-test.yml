# Each alert stays quiet on a near miss, and fires on the real thing.
rule_files: [alerts.yml]
evaluation_interval: 30s

tests:
  - name: instances
    interval: 1m
    input_series:
      - {series: 'up{job="gateway", instance="a"}', values: 1x20}
      - {series: 'up{job="thumb-service", instance="a"}', values: 1x20}
      - {series: 'up{job="thumb-service", instance="b"}', values: 1 0x19}
      - {series: 'up{job="blog-service", instance="a"}', values: 1x9 0x10}
      - {series: 'up{job="job-executor", instance="a"}', values: 1x9 stale}
    alert_rule_test:
      - {eval_time: 4m, alertname: ThumbsInstanceDown}
      - {eval_time: 8m, alertname: ThumbsServiceDown}
      - eval_time: 8m
        alertname: ThumbsInstanceDown
        exp_alerts:
          - exp_labels: {severity: ticket, job: thumb-service, instance: b}
            exp_annotations: {summary: "thumb-service at b doesn't answer"}
      - eval_time: 12m
        alertname: ThumbsServiceDown
        exp_alerts:
          - exp_labels: {severity: page, job: blog-service}
            exp_annotations: {summary: No instance of blog-service answers}
          - exp_labels: {severity: page, job: job-executor}
            exp_annotations: {summary: No instance of job-executor answers}

  - name: backlog
    interval: 1m
    input_series:
      - {series: thumbs_backlog_pending, values: 0 600x3 800x3 NaN NaN 0}
      - {series: thumbs_backlog_limit, values: 1000x10}
      - {series: thumbs_backlog_age_seconds, values: 0 20x3 90x3 NaN NaN 0}
      - {series: thumbs_backlog_set_aside, values: 0x4 2x5}
    alert_rule_test:
      - {eval_time: 4m, alertname: ThumbsBacklogOld}
      - {eval_time: 4m, alertname: ThumbsBacklogNearLimit}
      - {eval_time: 4m, alertname: ThumbsSetAside}
      - {eval_time: 7m, alertname: ThumbsRedisUnreachable}
      - eval_time: 7m
        alertname: ThumbsBacklogOld
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "Thumbs aren't reaching MySQL"}
      - eval_time: 7m
        alertname: ThumbsBacklogNearLimit
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: The backlog is near the limit at which thumbs are refused}
      - eval_time: 7m
        alertname: ThumbsSetAside
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: Unreadable bucket entries wait for an operator}
      - eval_time: 10m
        alertname: ThumbsRedisUnreachable
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "thumb-service can't reach Redis, so thumbs are refused"}

  - name: a pause pages nobody, but isn't forgotten
    interval: 1m
    input_series:
      - {series: thumbs_sync_paused, values: 1x40}
      - {series: thumbs_backlog_age_seconds, values: 0+60x40}
    alert_rule_test:
      - {eval_time: 20m, alertname: ThumbsBacklogOld}
      - {eval_time: 20m, alertname: ThumbsSyncPaused}
      - eval_time: 35m
        alertname: ThumbsSyncPaused
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: The sync has been paused for 30 minutes}

  - name: requests
    interval: 1m
    input_series:
      - {series: 'thumbs_gateway_requests_seconds_count{status="200"}', values: 0+1000x40}
      - {series: 'thumbs_gateway_requests_seconds_count{status="429"}', values: 0+500x40}
      - {series: 'thumbs_gateway_requests_seconds_count{status="503"}', values: 0+5x20 200+100x19}
      - {series: 'thumbs_gateway_requests_seconds_bucket{route="thumb", le="0.25"}', values: 0+995x20 20800+900x19}
      - {series: 'thumbs_gateway_requests_seconds_bucket{route="thumb", le="0.5"}', values: 0+1000x40}
      - {series: 'thumbs_gateway_requests_seconds_bucket{route="thumb", le="+Inf"}', values: 0+1000x40}
      - {series: thumbs_sync_fence_refusals_total, values: 0+5x20 160+60x19}
    alert_rule_test:
      - {eval_time: 20m, alertname: ThumbsErrors}
      - {eval_time: 20m, alertname: ThumbsSlow}
      - {eval_time: 20m, alertname: ThumbsFenceRefusals}
      - eval_time: 40m
        alertname: ThumbsErrors
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: More than 1% of requests fail}
      - eval_time: 40m
        alertname: ThumbsSlow
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: More than 1% of thumbs and state reads take over 250 ms}
      - eval_time: 40m
        alertname: ThumbsFenceRefusals
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: Executors keep syncing the same partitions at once}

  - name: jobs
    interval: 1m
    input_series:
      - {series: 'thumbs_job_runs_seconds_count{handler="chores", outcome="success"}', values: 0+5x20}
      - {series: 'thumbs_job_runs_seconds_count{handler="chores", outcome="failure"}', values: 0+1x20}
      - {series: 'thumbs_job_runs_seconds_count{handler="reconcile", outcome="failure"}', values: 0x10 1x9}
      - {series: 'thumbs_reconcile_drift_total{kind="count"}', values: 0x10 3x9}
    alert_rule_test:
      - {eval_time: 10m, alertname: ThumbsJobFailing}
      - {eval_time: 10m, alertname: ThumbsDrift}
      - eval_time: 20m
        alertname: ThumbsJobFailing
        exp_alerts:
          - exp_labels: {severity: ticket, handler: reconcile}
            exp_annotations: {summary: The job reconcile fails}
      - eval_time: 20m
        alertname: ThumbsDrift
        exp_alerts:
          - exp_labels: {severity: ticket, kind: count}
            exp_annotations: {summary: reconcile found drift of kind count}

  - name: conditions
    interval: 1m
    input_series:
      - {series: 'thumbs_job_takeovers_total{handler="chores"}', values: 0+6x20}
      - {series: 'thumbs_job_takeovers_total{handler="bucketSync"}', values: 0 3 6x18}
      - {series: 'disk_free_bytes{service="gateway"}', values: 2000000000x10 900000000x9}
      - {series: 'thumbs_redis_faults', values: 0 1 0x8 1x9}
    alert_rule_test:
      - {eval_time: 10m, alertname: ThumbsJobsTakenOver}
      - {eval_time: 10m, alertname: ThumbsDiskLow}
      - {eval_time: 2m, alertname: ThumbsRedisUnsafe}
      - eval_time: 20m
        alertname: ThumbsJobsTakenOver
        exp_alerts:
          - exp_labels: {severity: ticket, handler: chores}
            exp_annotations: {summary: No scheduler starts the job chores}
      - eval_time: 20m
        alertname: ThumbsDiskLow
        exp_alerts:
          - exp_labels: {severity: page, service: gateway}
            exp_annotations: {summary: The disk of gateway has less than 1 GB free}
      - eval_time: 20m
        alertname: ThumbsRedisUnsafe
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: Redis's settings or replicas could lose an answered thumb}

  - name: clocks and MySQL
    interval: 1m
    input_series:
      - {series: 'thumbs_clock_skew_seconds{service="gateway", peer="redis"}', values: -3x5}
      - {series: 'thumbs_clock_skew_seconds{service="job-executor", peer="redis"}', values: 0.1x5}
      - {series: 'thumbs_clock_skew_seconds{service="blog-service", peer="mysql"}', values: 0 0 0 2592000 0 0}
      - {series: 'thumbs_mysql_unfit', values: 0 1 0 1x3}
      - {series: 'thumbs_mysql_rewinds_total', values: 0x3 1x2}
    alert_rule_test:
      - {eval_time: 2m, alertname: ThumbsMySqlUnfit}
      - {eval_time: 2m, alertname: ThumbsMySqlWentBack}
      - eval_time: 3m
        alertname: ThumbsClockSkew
        exp_alerts:
          - exp_labels: {severity: ticket, service: gateway, peer: redis}
            exp_annotations: {summary: The clocks of gateway and redis differ by 3 s}
      - eval_time: 5m
        alertname: ThumbsMySqlUnfit
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "MySQL is read-only, or has a setting that could lose commits"}
      - eval_time: 5m
        alertname: ThumbsMySqlWentBack
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: MySQL has lost committed transactions}
