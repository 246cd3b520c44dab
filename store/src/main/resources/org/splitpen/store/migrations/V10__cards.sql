-- At a cosigner: the card that signs in its place, and the card's record as it was last checked.
create table enrolled_card (
  key_id text primary key references signing_key on delete cascade,
  public_key blob not null,
  -- The number of its last signature then.
  checked integer not null,
  signatures integer not null,
  record blob not null
);

-- At a cosigner: a provisioning that is under way. Nothing in it is secret.
create table card_order (
  key_id text primary key references enrolled_card on delete cascade,
  nonce blob not null,
  expires bigint not null,
  state text not null,
  count integer not null,
  -- The card's signed offer; then the cosigner's signed answer, or why there is none.
  offer blob not null,
  result blob not null
);

-- At a coordinator: the one batch of a key that a card signs for.
create table card_batch (
  key_id text primary key references signing_key on delete cascade,
  id text not null,
  epoch bigint not null,
  attempt integer not null,
  cosigner text not null,
  card text not null,
  size integer not null,
  unspent integer not null,
  -- The key, at the cosigner.
  enabled boolean not null
);

-- A presignature loses its halves as it is given out, and is then a line of the card's log.
create table card_presignature (
  key_id text not null references card_batch on delete cascade,
  number integer not null,
  sealed blob,
  digest blob,
  r blob,
  primary key (key_id, number)
);

create table card_fault (
  key_id text not null references card_batch on delete cascade,
  client_id text not null,
  faults integer not null,
  primary key (key_id, client_id)
);
