-- Times are milliseconds since 1970. Keys of clients and parties go by fingerprint.

create table party (
  fingerprint text not null,
  hsm_prefix text not null,
  authority text not null,
  sealed_pin_key text not null,
  admin_resets integer not null default 0
);

create table client (
  id text primary key,
  name text not null,
  role text not null,
  public_key text not null,
  pin_hash text,
  wrong_pins integer not null default 0,
  enrolled bigint not null,
  until bigint,
  revoked bigint
);
create unique index client_by_name on client (name) where revoked is null;

create table invitation (
  id text primary key,
  name text not null,
  role text not null,
  -- Ids of the keys to grant, separated by spaces.
  key_ids text not null,
  pin_hash text,
  until bigint,
  replaces boolean not null,
  made_by text not null,
  expires bigint not null,
  used_by text
);

create table peer (
  fingerprint text primary key,
  name text not null,
  role text not null,
  identity text not null,
  -- At a coordinator: where the cosigner is, and the certificate that it issued to us.
  url text,
  certificate text,
  pinned boolean not null,
  -- The machine to which its shares were restored.
  successor text,
  faults integer not null default 0,
  last_fault bigint,
  admin_resets integer not null default 0
);
create unique index peer_by_name on peer (name) where pinned;

-- Every run that this holder ever joined. Rows are never removed.
create table key_run (
  key_id text not null,
  epoch bigint not null,
  attempt integer not null,
  name text not null,
  -- At a cosigner the coordinator, and at a coordinator the first cosigner.
  peer text not null,
  state text not null,
  prepared blob,
  commit_message blob,
  primary key (key_id, epoch, attempt)
);
create index key_run_by_state on key_run (state);

create table signing_key (
  id text primary key,
  name text not null unique,
  curve text not null,
  protocol text not null,
  epoch bigint not null,
  attempt integer not null,
  public_key text not null,
  cka_id text not null,
  imported boolean not null,
  -- Fingerprints in order of index, separated by spaces.
  holders text not null,
  enabled boolean not null,
  created bigint not null,
  delete_at bigint,
  -- The rest is about the current shares. A restored share is not the one sealed in the commit.
  made bigint not null,
  restored_share blob,
  -- Each holder's D, separated by spaces, once every backup is here.
  recovery_keys text not null,
  exported boolean not null,
  refresh_due boolean not null,
  foreign key (id, epoch, attempt) references key_run
);
create index signing_key_by_cka_id on signing_key (cka_id);

-- Keys whose shares were destroyed here, which no peer's commit brings back.
create table deleted_key (
  id text primary key,
  coordinator text not null
);

create table certificate_chain (
  key_id text primary key references signing_key,
  -- Base64 DER, the key's own first, separated by spaces.
  certificates text not null,
  hash text not null,
  subject text not null,
  issuer text not null,
  not_after bigint not null
);

create table backup (
  key_id text not null,
  epoch bigint not null,
  attempt integer not null,
  holder integer not null,
  recovery_key text not null,
  body blob not null,
  primary key (key_id, epoch, attempt, holder),
  foreign key (key_id, epoch, attempt) references key_run
);

create table committee (
  id text primary key,
  name text not null unique,
  epoch integer not null,
  hash text not null,
  threshold integer not null,
  custodians integer not null,
  -- CURVE:D for each curve, separated by spaces.
  recovery_keys text not null,
  own boolean not null,
  added bigint not null,
  document blob not null
);

create table key_grant (
  client_id text not null references client,
  key_id text not null references signing_key,
  certs boolean not null,
  primary key (client_id, key_id)
);

-- Grants that were taken away here, which no config file brings back.
create table ungranted (
  client_id text not null,
  key_id text not null,
  primary key (client_id, key_id)
);

create table drill (
  nonce text primary key,
  challenge text not null,
  made bigint not null
);

create table drill_proof (
  nonce text not null references drill,
  -- Of one epoch's committee.json, so that a reshare starts with nothing proven.
  committee_hash text not null,
  custodian integer not null,
  primary key (nonce, custodian)
);
