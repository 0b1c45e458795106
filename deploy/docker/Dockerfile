# The image of one service, from the repository's root:
#   docker build -f deploy/docker/Dockerfile --build-arg MODULE=gateway -t thumbs/gateway:0.1.0 .
# With --target command, the image of the thumbs command.

FROM eclipse-temurin:17.0.17_10-jdk-noble AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    ./mvnw -B -ntp -Dmaven.test.skip -pl gateway,thumb-service,blog-service,job-executor,deploy -am package

FROM build AS layers
ARG MODULE
RUN java -Djarmode=tools -jar "$MODULE/target/$MODULE-boot.jar" \
    extract --layers --application-filename app.jar --destination /layers

FROM eclipse-temurin:17.0.17_10-jre-noble AS base
# All that a service writes goes under its home, /tmp, or into a volume, so the root file system can be read-only.
RUN useradd --uid 10001 --home-dir /tmp --no-create-home --shell /usr/sbin/nologin thumbs \
    && install -d -o thumbs /var/log/thumbs
USER 10001
WORKDIR /tmp

FROM base AS command
COPY --from=build /source/deploy/target/deploy-boot.jar /app/thumbs.jar
ENTRYPOINT ["java", "-jar", "/app/thumbs.jar"]

FROM base AS service
COPY --from=layers /layers/dependencies/ /app/
COPY --from=layers /layers/snapshot-dependencies/ /app/
COPY --from=layers /layers/application/ /app/
ENV SERVER_ADDRESS=0.0.0.0 \
    SERVER_PORT=8080 \
    MANAGEMENT_SERVER_ADDRESS=0.0.0.0 \
    MANAGEMENT_SERVER_PORT=8081 \
    JDK_JAVA_OPTIONS="-XX:+UseParallelGC -XX:MaxRAMPercentage=60 -XX:+ExitOnOutOfMemoryError"
EXPOSE 8080 8081
HEALTHCHECK --interval=5s --timeout=3s --start-period=180s \
    CMD ["curl", "-fsS", "-o", "/dev/null", "http://127.0.0.1:8081/actuator/health/readiness"]
ENTRYPOINT ["java", "-jar", "/app/app.jar"]
