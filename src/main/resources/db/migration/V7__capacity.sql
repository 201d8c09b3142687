-- Each instance's latest report. Both tables are unlogged: they are rewritten within a second, and wait for no disk.
CREATE UNLOGGED TABLE instance_report (
    id               text COLLATE "C" PRIMARY KEY,
    address          text NOT NULL,
    reported_at      bigint NOT NULL,
    calls_per_second double precision NOT NULL,
    -- Its vote on the elastic factor, and the four parts of its pressure. All run from 0 to 1.
    headroom         double precision NOT NULL,
    datastore        double precision NOT NULL,
    queue            double precision NOT NULL,
    lag              double precision NOT NULL,
    cpu              double precision NOT NULL,
    shedding         boolean NOT NULL
) WITH (fillfactor = 20);

-- The votes' mean, so that a debit reads one row however many instances there are.
CREATE UNLOGGED TABLE elastic (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    factor   double precision NOT NULL,
    set_at   bigint NOT NULL
) WITH (fillfactor = 20);
