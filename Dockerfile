# A site with a registry of its own names its images with --build-arg. The last must be Debian or Ubuntu.
ARG NODE_IMAGE=node:22-bookworm-slim
ARG JDK_IMAGE=eclipse-temurin:17-jdk-noble
ARG JRE_IMAGE=eclipse-temurin:17-jre-noble

FROM ${NODE_IMAGE} AS node

FROM ${JDK_IMAGE} AS build
COPY --from=node /usr/local /usr/local
WORKDIR /src
COPY . .
# A container is always given a --database, so the image carries no PostgreSQL.
RUN --mount=type=cache,target=/root/.m2 --mount=type=cache,target=/root/.npm \
    ./mvnw -B -q -Dquick -Dmaven.test.skip -Dpostgres.unbundled package

FROM ${JRE_IMAGE}
# curl is for the health check, and the fonts for the charts in reports.
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl fontconfig fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home dryrack
COPY --from=build /src/cli/target/dist/dryrack /opt/dryrack
ENV PATH=/opt/dryrack/bin:$PATH \
    DRYRACK_BIND=0.0.0.0 \
    DRYRACK_PORT=8080
USER 10001
WORKDIR /opt/dryrack
EXPOSE 8080
# A worker has no port, so its container looks at its --alive-file in place of this.
HEALTHCHECK --interval=10s --timeout=5s --start-period=90s \
    CMD curl -fsS "http://127.0.0.1:${DRYRACK_PORT}/actuator/health" || exit 1
ENTRYPOINT ["dryrack"]
CMD ["serve"]
