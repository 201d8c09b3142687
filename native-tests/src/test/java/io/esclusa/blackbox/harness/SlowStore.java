package io.esclusa.blackbox.harness;

/** Makes a database take time to store messages, which gives each instance a capacity that a test can exceed. */
public final class SlowStore {
    private final Database database;

    /** The product's schema must be there already. */
    public SlowStore(Database database) {
        this.database = database;
        heal();
        database.execute(
                "create trigger slow before insert on esclusa.payload for each row execute function public.slow()");
    }

    public void takeMillis(int perBundle, int perMessage) {
        database.execute("""
                create or replace function public.slow() returns trigger language plpgsql as $$
                begin
                    perform pg_sleep((%d + %d * (cardinality(new.starts) - 1)) / 1000.0);
                    return new;
                end $$""".formatted(perBundle, perMessage));
    }

    public void heal() {
        takeMillis(0, 0);
    }
}
