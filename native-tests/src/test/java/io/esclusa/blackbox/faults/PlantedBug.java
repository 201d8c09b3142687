package io.esclusa.blackbox.faults;

import io.esclusa.blackbox.faults.Violation.Rule;
import io.esclusa.blackbox.harness.Database;

/** A bug that a trigger puts into the product's tables, in a test's own database, and the rule that it breaks. */
enum PlantedBug {
    A_SEND_IS_ACKNOWLEDGED_AND_DROPPED(Rule.LOST, "before insert on esclusa.part", """
            if new.dequeue_count = 0 and new.payload_id % 10 = 0 then return null; end if;"""),

    A_DELETE_IS_ACKNOWLEDGED_AND_NOT_DONE(Rule.BACK_AFTER_DELETE, "after delete on esclusa.part", """
            if old.dequeue_count = 1 and old.payload_id % 10 = 0 then insert into esclusa.part select old.*; end if;"""),

    A_LEASE_ENDS_AT_ONCE(Rule.LEASES_OVERLAP, "before insert or update on esclusa.part", """
            if new.dequeue_count = 1 and new.lane = 0 and new.payload_id % 10 = 0 then
                new.visible_at := esclusa.now_ms();
            end if;"""),

    A_BODY_IS_CHANGED(Rule.NEVER_SENT, "before insert on esclusa.payload", """
            if new.id % 10 = 0 then
                new.data := decode(replace(encode(new.data, 'escape'), 'message', 'massage'), 'escape');
            end if;"""),

    THE_BUCKET_IS_NOT_DEBITED(Rule.OVER_QUOTA, "before update on esclusa.bucket", "new.tokens := new.rate;");

    final Rule breaks;
    private final String event;
    private final String statements;

    PlantedBug(Rule breaks, String event, String statements) {
        this.breaks = breaks;
        this.event = event;
        this.statements = statements;
    }

    void plant(Database database) {
        database.execute("""
                create function public.planted() returns trigger language plpgsql as $$ begin %s return new; end $$;
                create trigger planted %s for each row execute function public.planted()""".formatted(statements, event));
    }

    static void remove(Database database) {
        database.execute("drop function if exists public.planted cascade");
    }
}
