create table alarm (
  position integer primary key,
  time bigint not null,
  text text not null
);
