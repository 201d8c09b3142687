-- The digest of the migrations that last ran to their end. A program that finds its own skips Flyway.
create table esclusa.schema_stamp (
    only_row boolean primary key default true check (only_row),
    digest   text
);
insert into esclusa.schema_stamp default values;
