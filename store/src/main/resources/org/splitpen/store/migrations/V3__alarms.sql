create table alarm (
  position integer primary key,
  time bigint not null,
  text text not null
);

-- Has its one row if the party last started with a webhook. Without it, nothing is announced.
create table webhook (
  one integer primary key check (one = 1)
);

create table announcement (
  position integer primary key,
  id text not null unique,
  time bigint not null,
  event text not null,
  text text not null,
  fields text not null,
  failures integer not null,
  due bigint not null
);

create index announcement_by_event on announcement (event, position);
