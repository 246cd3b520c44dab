-- What a key's protocol keeps. Sealed material belongs to one run and one fellow holder. The state
-- that lasts through all epochs has epoch 0, attempt 0 and no peer.
create table protocol_state (
  key_id text not null,
  epoch bigint not null,
  attempt integer not null,
  peer text not null,
  body blob not null,
  primary key (key_id, epoch, attempt, peer)
);
