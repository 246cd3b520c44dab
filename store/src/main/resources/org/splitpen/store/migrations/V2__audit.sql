create table audit_record (
  position integer primary key,
  chain text not null,
  number bigint not null,
  time bigint not null,
  key_id text,
  -- The first 8 bytes of the digest.
  digest_start bigint,
  -- Anything but a signature that was allowed.
  notable boolean not null,
  hash text not null,
  body text not null,
  unique (chain, number)
);
create index audit_record_by_key on audit_record (key_id, position);
create index audit_record_by_digest on audit_record (digest_start, position)
  where digest_start is not null;
create index audit_record_notable on audit_record (position) where notable;

-- The times within each few thousand positions. A search by time skips by these, and is right even
-- if the clock was set back. Unlike an index, they cost a signature nothing.
create table audit_span (
  through integer primary key,
  after bigint not null,
  earliest bigint not null,
  latest bigint not null
);
