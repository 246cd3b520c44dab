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

-- Every chain, and its head in the latest checkpoint that lists it.
create table audit_chain (
  chain text primary key,
  started bigint not null,
  signed bigint not null,
  hash text not null
);

create table audit_checkpoint (
  number integer primary key,
  time bigint not null,
  records bigint not null,
  -- Kept for ever, or a peer could pass an archived checkpoint off as a lost one.
  stub text not null,
  -- Null once its records have been archived and deleted.
  body text
);
create index audit_checkpoint_whole on audit_checkpoint (number) where body is not null;

-- At most two for each peer: its latest, and one that it has since forsaken.
create table peer_checkpoint (
  peer text not null,
  forsaken boolean not null,
  stub text not null,
  -- Whether a checkpoint of our own lists it.
  listed boolean not null,
  primary key (peer, forsaken)
);

create table audit_gap (
  stub text primary key,
  since bigint not null,
  until bigint not null,
  listed boolean not null
);

-- The number of each archive's last checkpoint.
create table audit_archive (
  last integer primary key
);
