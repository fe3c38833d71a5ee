FROM python:3.11-slim-bookworm

# Java runs Flink, and libgomp runs LightGBM.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends openjdk-17-jre-headless libgomp1 procps \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.lock "/src[cluster]" \
    && rm -rf /src \
    && ln -s "$(python -c 'import pyflink; print(pyflink.__path__[0])')" /opt/flink \
    && useradd --create-home dockcast \
    && install -d -o dockcast /var/lib/dockcast /var/lib/flink

USER dockcast
WORKDIR /var/lib/dockcast
ENV DOCKCAST_HOME=/var/lib/dockcast FLINK_LOG_DIR=/tmp
RUN python -c 'from dockcast.services.java import jars; jars("flink")'

CMD ["dockcast", "--help"]
