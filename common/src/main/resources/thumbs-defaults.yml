# Defaults that all four services share. Each one imports this file.
server:
  shutdown: graceful
  tomcat:
    max-keep-alive-requests: -1
    keep-alive-timeout: 120s
    threads:
      min-spare: 4
spring:
  main:
    banner-mode: off
  lifecycle:
    timeout-per-shutdown-phase: 15s
  jackson:
    deserialization:
      fail-on-unknown-properties: true
  mvc:
    publish-request-handled-events: false
    formcontent:
      filter:
        enabled: false
  servlet:
    multipart:
      enabled: false
  cloud:
    compatibility-verifier:
      enabled: false
    loadbalancer:
      cache:
        # For a site's own lb:// routes. With the default of 35 s, they would call instances that have left.
        ttl: 1s
    refresh:
      enabled: false
    discovery:
      client:
        health-indicator:
          enabled: false
        composite-indicator:
          enabled: false
    nacos:
      discovery:
        # A service outlives Nacos: it starts without it, and keeps the last instances that it knew.
        fail-fast: false
        failure-tolerance-enabled: true
        naming-push-empty-protection: true
        # Callers notice that an instance has left before it stops listening.
        graceful-shutdown-wait-time: 2000
management:
  server:
    address: 127.0.0.1
  endpoints:
    web:
      exposure:
        include: health,prometheus
  endpoint:
    health:
      show-details: always
      probes:
        enabled: true
  metrics:
    tags:
      service: ${spring.application.name}
logging:
  pattern:
    correlation: "[%X{requestId:-}] "
  logback:
    rollingpolicy:
      max-file-size: 20MB
      max-history: 7
      total-size-cap: 200MB
  level:
    com.alibaba.nacos: warn
    # It warns at each look-up of a service that has no instance.
    com.alibaba.nacos.client.naming: error
    org.redisson: warn
    # It warns of each broken connection. An instance's failure and recovery are logged once each instead.
    reactor.netty.http.client.HttpClientConnect: error
