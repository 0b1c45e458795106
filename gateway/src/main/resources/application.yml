server:
  port: 8080
  # The gateway reads X-Forwarded-For itself, and only from thumbs.proxies.trusted.
  forward-headers-strategy: none
  max-http-request-header-size: 16KB
spring:
  application:
    name: gateway
  config:
    import: classpath:thumbs-defaults.yml
  netty:
    leak-detection: disabled
  reactor:
    netty:
      shutdown-quiet-period: 0s
  web:
    resources:
      # StaticFiles serves them, with their version and headers. Spring Boot would take / for its welcome page.
      add-mappings: false
      static-locations: ""
  cloud:
    gateway:
      server:
        webflux:
          route-filter-cache-enabled: true
          # RequestMetrics times every request, the ones that never reach a route too.
          metrics:
            enabled: false
          httpclient:
            connect-timeout: 1000
            pool:
              # Shorter than a service's keep-alive, so that no request races with its closing the connection.
              max-idle-time: 30s
              eviction-interval: 10s
management:
  server:
    port: 8081
    # Probes and Prometheus keep plain HTTP when server.ssl is set.
    ssl:
      enabled: false
logging:
  level:
    org.springframework.cloud.gateway.route.RouteDefinitionRouteLocator: warn
    # It warns of each broken connection. An instance's failure and recovery are logged once each instead.
    reactor.netty.http.client.HttpClientConnect: error
    # These warn of each malformed request, path or TLS handshake, so anyone could fill the log.
    io.netty.handler.ssl.ApplicationProtocolNegotiationHandler: error
    org.springframework.web.reactive.resource.ResourceHandlerUtils: error
    reactor.netty.http.server.HttpServerOperations: error
