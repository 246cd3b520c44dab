-- The key came by a ceremony or by catching up, and no administrator has enabled or disabled it yet.
alter table signing_key add column arrived boolean not null default false;
