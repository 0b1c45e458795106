spring:
  application:
    name: blog-service
  config:
    import: classpath:thumbs-defaults.yml
  datasource:
    hikari:
      maximum-pool-size: 16
      minimum-idle: 4
      transaction-isolation: TRANSACTION_READ_COMMITTED
      # Callers learn quickly that MySQL is away.
      connection-timeout: 1000
      validation-timeout: 500
      keepalive-time: 30000
      data-source-properties:
        connectTimeout: 1000
        socketTimeout: 10000
        # A frozen instance loses its connections, and so its locks, after wait_timeout.
        sessionVariables: innodb_lock_wait_timeout=5,wait_timeout=45
        # MySQL 8's default sign-in needs this or TLS.
        allowPublicKeyRetrieval: true
        # Fails on a read-only server, whose rows may be stale. The driver then tries the URL's next host.
        initSql: >-
          SET sql_notes = IF(CAST(@@global.read_only AS CHAR) IN ('0', 'OFF') AND NOT @@global.innodb_read_only,
          'ON', 'MySQL is read-only')
  task:
    scheduling:
      pool:
        size: 3
  flyway:
    connect-retries: 30
    connect-retries-interval: 2s
mybatis-plus:
  global-config:
    banner: false
  configuration:
    arg-name-based-constructor-auto-mapping: true
    cache-enabled: false
    local-cache-scope: statement
server:
  port: 8083
management:
  server:
    port: 9083
