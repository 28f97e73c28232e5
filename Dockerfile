FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN mvn --batch-mode --quiet -Dquick -Dmaven.test.skip --projects cli --also-make package

FROM eclipse-temurin:17-jre
# Git checks the tasks that name a repository.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data taskboard \
    && install --directory --owner taskboard --group taskboard /data
COPY --from=build /src/bin/taskboard /opt/taskboard/bin/
COPY --from=build /src/cli/target/taskboard.jar /opt/taskboard/lib/

# All that is written lies in /data: the board, the launcher's cache and SQLite's native library.
ENV PATH=/opt/taskboard/bin:$PATH \
    STATE_FILE=/data/board.json \
    XDG_CACHE_HOME=/data/.cache \
    TASKBOARD_JAVA_OPTS=-Djava.io.tmpdir=/data \
    TASKBOARD_HOST=0.0.0.0
USER 10001:10001
WORKDIR /data
# A new named volume starts as a copy of this folder, and so with an empty board.
RUN XDG_CACHE_HOME= HOME= taskboard init >/dev/null
VOLUME /data

EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=40s CMD ["taskboard", "healthcheck"]
ENTRYPOINT ["taskboard"]
CMD ["serve", "--http"]
