spring:
  application:
    name: thumb-service
  config:
    import: classpath:thumbs-defaults.yml
server:
  port: 8082
management:
  server:
    port: 9082
