-- A row stays when its rules are cleared, so that no config file brings older ones back.
create table policy (
  key_id text primary key references signing_key on delete cascade,
  -- JSON.
  rules text not null,
  needs_approval boolean not null,
  -- How many rows rate_slot has for the key.
  slots integer not null
);

-- The times of a key's latest signatures: at most as many as its rate allows.
create table rate_slot (
  position integer primary key,
  key_id text not null references policy on delete cascade,
  time bigint not null
);
create index rate_slot_by_time on rate_slot (key_id, time);

-- At a cosigner: the coordinator's clients whose signed requests it believes.
create table trusted_client (
  id text primary key,
  name text not null,
  identity text not null,
  added bigint not null,
  ended bigint,
  -- The nonces of its requests up to this time have been forgotten.
  horizon bigint not null default 0
);
create unique index trusted_client_by_name on trusted_client (name) where ended is null;

create table spent_nonce (
  client_id text not null references trusted_client,
  nonce text not null,
  time bigint not null,
  primary key (client_id, nonce)
);
create index spent_nonce_by_time on spent_nonce (time);

create table request (
  id text primary key,
  key_id text not null references signing_key on delete cascade,
  client_id text not null,
  client text not null,
  -- Either a digest, or a window's seconds and reason.
  digest text,
  seconds integer,
  reason text,
  count integer not null,
  used integer not null default 0,
  opened bigint not null,
  expires bigint not null,
  approved boolean not null default false,
  denied_by text
);
create index request_by_client on request (key_id, client_id, expires);

create table approval (
  request_id text not null references request on delete cascade,
  approver_id text not null,
  primary key (request_id, approver_id)
);
