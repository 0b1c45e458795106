spring:
  application:
    name: job-executor
  config:
    import: classpath:thumbs-defaults.yml
server:
  port: 8084
management:
  server:
    port: 9084
