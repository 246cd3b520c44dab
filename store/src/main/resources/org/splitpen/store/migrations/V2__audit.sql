create table audit_record (
  position integer primary key,
  chain text not null,
  number bigint not null,
  key_id text,
  hash text not null,
  body text not null,
  unique (chain, number)
);
create index audit_record_by_key on audit_record (key_id, position);
