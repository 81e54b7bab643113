# From the repository's root: docker build -f deploy/Dockerfile -t spansieve:0.2.0 .
ARG BASE=python:3.11.17-slim-bookworm

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 \
    PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY pyproject.toml hatch_build.py constraints.txt README.md LICENSE NOTICE ./
COPY semconv semconv
COPY exporters exporters
COPY processor processor
RUN python -m venv --without-pip /opt/spansieve \
    && python -m pip --python /opt/spansieve/bin/python install --constraint constraints.txt .

FROM ${BASE}
COPY --from=build /opt/spansieve /opt/spansieve
RUN install -d -o 10001 -g 10001 -m 700 /var/lib/spansieve /var/lib/spansieve/config
# A generated key goes under XDG_CONFIG_HOME. That is inside the volume, so that mounting the data alone never loses it.
ENV PATH=/opt/spansieve/bin:$PATH \
    PYTHONDONTWRITEBYTECODE=1 \
    XDG_CONFIG_HOME=/var/lib/spansieve/config \
    XDG_CACHE_HOME=/var/lib/spansieve/cache \
    SPANSIEVE_DATA_DIR=/var/lib/spansieve \
    SPANSIEVE_GRPC=0.0.0.0:4317 \
    SPANSIEVE_HTTP=0.0.0.0:4318 \
    SPANSIEVE_ADMIN=0.0.0.0:9464
USER 10001:10001
# The root file system can be read-only, as long as this volume and /tmp are writable.
VOLUME /var/lib/spansieve
EXPOSE 4317 4318 9464
HEALTHCHECK --start-period=60s --interval=10s --timeout=5s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', os.environ['SPANSIEVE_ADMIN'].rpartition(':')[2]); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["spansieve"]
CMD ["serve"]
