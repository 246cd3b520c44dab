-- Has its one row from `init --from-backup` until `config confirm`.
create table suspension (
  backup_made bigint not null
);
