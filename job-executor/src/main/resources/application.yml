spring:
  application:
    name: job-executor
  config:
    import: classpath:thumbs-defaults.yml
