# docs/operations.md says what to do about each alert. Test with: promtool test rules alerts-test.yml
groups:
  - name: thumbs
    rules:
      - alert: ThumbsServiceDown
        expr: >-
          label_replace(absent(up{job="gateway"} == 1), "job", "gateway", "", "")
          or label_replace(absent(up{job="thumb-service"} == 1), "job", "thumb-service", "", "")
          or label_replace(absent(up{job="blog-service"} == 1), "job", "blog-service", "", "")
          or label_replace(absent(up{job="job-executor"} == 1), "job", "job-executor", "", "")
        for: 1m
        labels: {severity: page}
        annotations: {summary: "No instance of {{ $labels.job }} answers"}

      - alert: ThumbsInstanceDown
        expr: up{job=~"gateway|thumb-service|blog-service|job-executor"} == 0
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.job }} at {{ $labels.instance }} doesn't answer"}

      - alert: ThumbsRedisUnreachable
        # The gauge is NaN while Redis can't be read, and NaN alone differs from itself.
        expr: count(thumbs_backlog_pending != thumbs_backlog_pending)
        for: 30s
        labels: {severity: page}
        annotations: {summary: "thumb-service can't reach Redis, so thumbs are refused"}

      - alert: ThumbsBacklogOld
        expr: max(thumbs_backlog_age_seconds > 30) unless max(thumbs_sync_paused) == 1
        for: 30s
        labels: {severity: page}
        annotations: {summary: "Thumbs aren't reaching MySQL"}

      - alert: ThumbsBacklogNearLimit
        expr: max(thumbs_backlog_pending / thumbs_backlog_limit > 0.7)
        for: 30s
        labels: {severity: page}
        annotations: {summary: "The backlog is near the limit at which thumbs are refused"}

      - alert: ThumbsSyncPaused
        expr: max(thumbs_sync_paused) == 1
        for: 30m
        labels: {severity: ticket}
        annotations: {summary: "The sync has been paused for 30 minutes"}

      - alert: ThumbsErrors
        expr: >-
          sum(rate(thumbs_gateway_requests_seconds_count{status=~"5.."}[5m]))
          / sum(rate(thumbs_gateway_requests_seconds_count[5m])) > 0.01
        for: 5m
        labels: {severity: page}
        annotations: {summary: "More than 1% of requests fail"}

      - alert: ThumbsSlow
        expr: >-
          histogram_quantile(0.99,
            sum by (le) (rate(thumbs_gateway_requests_seconds_bucket{route=~"thumb|state"}[5m]))) > 0.25
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "More than 1% of thumbs and state reads take over 250 ms"}

      - alert: ThumbsFenceRefusals
        expr: sum(rate(thumbs_sync_fence_refusals_total[5m])) > 0.5
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Executors keep syncing the same partitions at once"}

      - alert: ThumbsSetAside
        expr: max(thumbs_backlog_set_aside > 0)
        labels: {severity: ticket}
        annotations: {summary: "Unreadable bucket entries wait for an operator"}

      - alert: ThumbsJobFailing
        # A job that runs every few seconds may fail now and then. It counts once no run succeeds.
        expr: >-
          sum by (handler) (increase(thumbs_job_runs_seconds_count{outcome="failure"}[30m])) > 0
          unless sum by (handler) (increase(thumbs_job_runs_seconds_count{outcome="success"}[30m])) > 0
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "The job {{ $labels.handler }} fails"}

      - alert: ThumbsDrift
        expr: sum by (kind) (increase(thumbs_reconcile_drift_total[1h])) > 0
        labels: {severity: ticket}
        annotations: {summary: "reconcile found drift of kind {{ $labels.kind }}"}

      - alert: ThumbsJobsTakenOver
        # An executor's restart causes a few takeovers, which leave this window before the alert would fire.
        expr: sum by (handler) (increase(thumbs_job_takeovers_total[5m])) > 0
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "No scheduler starts the job {{ $labels.handler }}"}

      - alert: ThumbsDiskLow
        expr: min by (service) (disk_free_bytes{service!=""}) < 1e9
        for: 1m
        labels: {severity: page}
        annotations: {summary: "The disk of {{ $labels.service }} has less than 1 GB free"}

      - alert: ThumbsRedisUnsafe
        expr: max(thumbs_redis_faults) > 0
        for: 2m
        labels: {severity: ticket}
        annotations: {summary: "Redis's settings or replicas could lose an answered thumb"}

      - alert: ThumbsClockSkew
        expr: abs(thumbs_clock_skew_seconds) > 0.5
        for: 1m
        labels: {severity: ticket}
        annotations: {summary: "The clocks of {{ $labels.service }} and {{ $labels.peer }} differ by {{ $value }} s"}

      - alert: ThumbsMySqlUnfit
        expr: max(thumbs_mysql_unfit) == 1
        for: 1m
        labels: {severity: page}
        annotations: {summary: "MySQL is read-only, or has a setting that could lose commits"}

      - alert: ThumbsMySqlWentBack
        expr: sum(increase(thumbs_mysql_rewinds_total[1h])) > 0
        labels: {severity: ticket}
        annotations: {summary: "MySQL has lost committed transactions"}
