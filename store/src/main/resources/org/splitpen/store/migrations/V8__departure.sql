-- Has its one row once `move` has taken the party to another folder.
create table departure (
  -- As in moved.json.
  move text not null
);
