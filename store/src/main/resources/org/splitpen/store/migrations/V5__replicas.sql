-- Where the processes of a party on PostgreSQL are reached.
create table replica (
  url text primary key,
  -- Of Splitpen, when it last started there.
  version text not null,
  added bigint not null
);
