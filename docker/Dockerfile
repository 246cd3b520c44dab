# `make images` builds each target, from a folder with the packages and this one's scripts.
ARG BASE=docker.io/library/debian:12-slim

FROM $BASE AS splitpen
RUN --mount=type=bind,target=/context \
  apt-get -qq update \
  && DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends install /context/*.deb \
  && rm -rf /var/lib/apt/lists/* \
  && install -m 755 /context/party.sh /usr/local/bin/splitpen-party \
  && useradd --uid 10001 --user-group --home-dir /var/lib/splitpen splitpen \
  && install -d -m 700 -o splitpen -g splitpen /var/lib/splitpen /run/database
USER 10001:10001
WORKDIR /var/lib/splitpen
ENTRYPOINT ["splitpen-party"]

FROM $BASE AS splitpen-postgres
RUN --mount=type=bind,target=/context \
  mkdir /etc/postgresql-common \
  && echo 'create_main_cluster = false' >/etc/postgresql-common/createcluster.conf \
  && apt-get -qq update \
  && DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends install postgresql-15 \
  && rm -rf /var/lib/apt/lists/* \
  && install -m 755 /context/postgres.sh /usr/local/bin/splitpen-postgres \
  && useradd --uid 10001 --user-group --home-dir /var/lib/database database \
  && install -d -m 700 -o database -g database /var/lib/database /run/database
USER 10001:10001
WORKDIR /var/lib/database
STOPSIGNAL SIGINT
ENTRYPOINT ["splitpen-postgres"]
