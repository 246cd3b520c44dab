#!/usr/bin/env bash
# PostgreSQL with one database for one party. The first start draws the party's password, and leaves
# it in /run/database for that party's container. Options go to the server.
set -euo pipefail
umask 077
PATH=/usr/lib/postgresql/15/bin:$PATH

if [[ ! -d data ]]; then
  rm -rf draft
  head -c 24 /dev/urandom | base64 >/run/database/password
  sync /run/database/password
  initdb --pgdata draft --encoding UTF8 --locale C.UTF-8 --auth-local peer --auth-host reject >/dev/null
  echo "host splitpen splitpen all scram-sha-256" | cat - draft/pg_hba.conf >hba
  mv hba draft/pg_hba.conf
  postgres --single -D draft -c exit_on_error=on -c log_min_error_statement=panic postgres >/dev/null <<EOF
create role splitpen login password '$(</run/database/password)'
create database splitpen owner splitpen
EOF
  mv draft data
fi
exec postgres -D data -h '*' -k /tmp "$@"
