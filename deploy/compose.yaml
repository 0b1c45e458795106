# The whole platform in containers:
#   ./thumbs secrets deploy/.env && docker compose -f deploy/compose.yaml up --build --wait
name: thumbs

x-server: &server
  restart: unless-stopped
  logging:
    driver: local

x-check: &check
  interval: 5s
  timeout: 5s
  start_period: 180s

x-service: &service
  <<: *server
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  # Netty loads its native transport from here.
  tmpfs: ["/tmp:exec,mode=1777"]
  mem_limit: 1g
  stop_grace_period: 40s

x-build: &build
  context: ..
  dockerfile: deploy/docker/Dockerfile

x-common: &common
  SPRING_CLOUD_NACOS_SERVERADDR: nacos:8848
  SPRING_CLOUD_NACOS_USERNAME: nacos
  SPRING_CLOUD_NACOS_PASSWORD: ${THUMBS_NACOS_PASSWORD:?run ./thumbs secrets deploy/.env}
  THUMBS_SERVICE_SECRET: ${THUMBS_SERVICE_SECRET:?}

x-redis: &redis
  THUMBS_REDIS_NODES: redis:6379
  THUMBS_REDIS_PASSWORD: ${THUMBS_REDIS_PASSWORD:?}

services:
  gateway:
    <<: *service
    image: thumbs/gateway:0.1.0
    build: {<<: *build, args: {MODULE: gateway}}
    environment:
      <<: *common
      THUMBS_JWT_SECRET: ${THUMBS_JWT_SECRET:?}
      # A variable with no value here is handed on from .env or the shell, if it is set there.
      THUMBS_JWT_JWKS_URI:
      THUMBS_JWT_ISSUER:
      THUMBS_JWT_AUDIENCE:
      THUMBS_JWT_ID_CLAIM:
      THUMBS_JWT_ADMIN_CLAIM:
      THUMBS_JWT_ADMIN_VALUE:
      THUMBS_CORS_ORIGINS:
      THUMBS_PROXIES_TRUSTED:
    ports: ["${THUMBS_PORT:-8080}:8080"]
    depends_on:
      blog-service: {condition: service_healthy}
      thumb-service: {condition: service_healthy}

  thumb-service:
    <<: *service
    image: thumbs/thumb-service:0.1.0
    build: {<<: *build, args: {MODULE: thumb-service}}
    environment:
      <<: [*common, *redis]
      THUMBS_BACKLOG_LIMIT:
    depends_on:
      nacos-account: {condition: service_completed_successfully}
      redis: {condition: service_healthy}

  blog-service:
    <<: *service
    image: thumbs/blog-service:0.1.0
    build: {<<: *build, args: {MODULE: blog-service}}
    environment:
      <<: *common
      THUMBS_JWT_SECRET: ${THUMBS_JWT_SECRET:?}
      THUMBS_JWT_LIFETIME:
      THUMBS_SITE_ACCOUNTS:
      THUMBS_SITE_PUBLIC_POSTING:
      THUMBS_SITE_PUBLIC_LIKERS:
      THUMBS_FEED_RETENTION:
      SPRING_DATASOURCE_URL: jdbc:mariadb://mysql:3306/thumbs
      SPRING_DATASOURCE_USERNAME: thumbs
      SPRING_DATASOURCE_PASSWORD: ${THUMBS_DB_PASSWORD:?}
    depends_on:
      nacos-account: {condition: service_completed_successfully}
      mysql: {condition: service_healthy}

  job-executor:
    <<: *service
    image: thumbs/job-executor:0.1.0
    build: {<<: *build, args: {MODULE: job-executor}}
    environment:
      <<: [*common, *redis]
      THUMBS_XXL_ADMINS: http://xxl-job-admin:8080/xxl-job-admin
      THUMBS_XXL_TOKEN: ${THUMBS_XXL_TOKEN:?}
      # Spring fills this in. Each replica's host name resolves to that replica alone.
      THUMBS_XXL_HOST: $${HOSTNAME}
      THUMBS_XXL_LOGS: /var/log/thumbs
      THUMBS_XXL_LOGRETENTIONDAYS: 3
    # Each run writes a file, and /tmp counts as memory.
    volumes: [/var/log/thumbs]
    deploy:
      replicas: 2
    depends_on:
      nacos-account: {condition: service_completed_successfully}
      xxl-job-jobs: {condition: service_completed_successfully}
      redis: {condition: service_healthy}

  redis:
    <<: *server
    image: redis:8.2.3
    # The password goes through a file, to stay off the command line.
    command:
      - sh
      - -c
      - >-
        mkdir -p /etc/thumbs && echo "requirepass $$REDISCLI_AUTH" > /etc/thumbs/redis.conf &&
        exec docker-entrypoint.sh redis-server /etc/thumbs/redis.conf
        --appendonly yes --appendfsync always --auto-aof-rewrite-min-size 512mb --save ''
        --maxmemory 2gb --maxmemory-policy noeviction
    environment:
      REDISCLI_AUTH: ${THUMBS_REDIS_PASSWORD:?}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *check
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  mysql:
    <<: *server
    image: thumbs/mysql:8.4.7
    build: {context: docker, dockerfile: mysql.Dockerfile}
    command: [--innodb-buffer-pool-size=512M, --innodb-redo-log-capacity=256M, --skip-log-bin, --mysqlx=OFF]
    environment:
      MYSQL_ROOT_PASSWORD: ${THUMBS_DB_ROOT_PASSWORD:?}
      MYSQL_ROOT_HOST: localhost
      MYSQL_DATABASE: thumbs
      MYSQL_USER: thumbs
      MYSQL_PASSWORD: ${THUMBS_DB_PASSWORD:?}
      THUMBS_XXL_ADMIN_PASSWORD: ${THUMBS_XXL_ADMIN_PASSWORD:?}
      THUMBS_XXL_DB_PASSWORD: ${THUMBS_XXL_DB_PASSWORD:?}
    volumes: ["mysql:/var/lib/mysql"]
    stop_grace_period: 90s
    healthcheck:
      <<: *check
      # Over TCP, which the server that runs the first-start scripts doesn't open.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]

  nacos:
    <<: *server
    image: nacos/nacos-server:v3.1.1
    # Raft's files name the server, so its name must outlast the container.
    hostname: nacos
    environment:
      MODE: standalone
      PREFER_HOST_MODE: hostname
      JVM_XMS: 256m
      JVM_XMX: 512m
      JVM_XMN: 128m
      NACOS_AUTH_ENABLE: "true"
      NACOS_AUTH_TOKEN: ${THUMBS_NACOS_SIGNING_KEY:?}
      NACOS_AUTH_IDENTITY_KEY: thumbs-identity
      NACOS_AUTH_IDENTITY_VALUE: ${THUMBS_NACOS_IDENTITY:?}
    ports: ["127.0.0.1:8090:8080"]
    volumes: ["nacos:/home/nacos/data"]
    healthcheck:
      <<: *check
      test: [CMD, curl, -fsS, "http://127.0.0.1:8080/v3/console/health/readiness"]

  # The first call sets the administrator's password, and is refused on later starts. The second proves the password.
  nacos-account:
    image: nacos/nacos-server:v3.1.1
    entrypoint:
      - bash
      - -c
      - >-
        post() { printf 'username=nacos&password=%s' "$$PASSWORD" | curl -sS -o /dev/null -d @- "$$@"; };
        post http://nacos:8848/nacos/v3/auth/user/admin && post -f http://nacos:8848/nacos/v3/auth/user/login
    environment:
      PASSWORD: ${THUMBS_NACOS_PASSWORD:?}
    depends_on:
      nacos: {condition: service_healthy}

  xxl-job-admin:
    <<: *server
    image: xuxueli/xxl-job-admin:3.3.2
    environment:
      JAVA_OPTS: -Xmx256m
      TZ: UTC
      SPRING_DATASOURCE_URL: jdbc:mysql://mysql:3306/xxl_job?allowPublicKeyRetrieval=true
      SPRING_DATASOURCE_USERNAME: xxl_job
      SPRING_DATASOURCE_PASSWORD: ${THUMBS_XXL_DB_PASSWORD:?}
      SPRING_MAIL_HOST: 127.0.0.1
      XXL_JOB_ACCESSTOKEN: ${THUMBS_XXL_TOKEN:?}
      XXL_JOB_I18N: en
      XXL_JOB_LOGRETENTIONDAYS: 3
    ports: ["127.0.0.1:8083:8080"]
    depends_on:
      mysql: {condition: service_healthy}
    healthcheck:
      <<: *check
      # The image has bash, and no curl.
      test:
        - CMD
        - bash
        - -c
        - >-
          exec 3<>/dev/tcp/127.0.0.1/8080 &&
          printf 'GET /xxl-job-admin/actuator/health HTTP/1.0\r\n\r\n' >&3 && grep -q '"UP"' <&3

  xxl-job-jobs:
    image: thumbs/command:0.1.0
    build: {<<: *build, target: command}
    command: [provision, --url, "http://xxl-job-admin:8080/xxl-job-admin"]
    environment:
      THUMBS_XXL_ADMIN_PASSWORD: ${THUMBS_XXL_ADMIN_PASSWORD:?}
    depends_on:
      xxl-job-admin: {condition: service_healthy}

  prometheus:
    <<: *server
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *check
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *server
    image: grafana/grafana:12.3.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${THUMBS_GRAFANA_PASSWORD:?}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./monitoring/grafana/datasource.yml:/etc/grafana/provisioning/datasources/thumbs.yml:ro
      - ./monitoring/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/thumbs.yml:ro
      - ./monitoring/grafana/thumbs.json:/etc/grafana/dashboards/thumbs.json:ro
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *check
      test: [CMD, curl, -fsS, "http://127.0.0.1:3000/api/health"]

volumes:
  grafana:
  mysql:
  nacos:
  prometheus:
  redis:
