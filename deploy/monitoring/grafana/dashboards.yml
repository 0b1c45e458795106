apiVersion: 1
providers:
  - name: thumbs
    type: file
    options:
      path: /etc/grafana/dashboards
