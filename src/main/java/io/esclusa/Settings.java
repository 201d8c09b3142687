package io.esclusa;

import io.esclusa.capacity.CapacitySettings;
import io.esclusa.consumption.ConsumptionSettings;
import io.esclusa.flow.FlowSettings;
import io.esclusa.hold.HoldSettings;
import io.esclusa.maintain.MaintenanceSettings;
import io.esclusa.queue.QueueSettings;
import io.esclusa.quota.QuotaSettings;
import io.esclusa.receive.PollSettings;
import io.smallrye.config.ConfigMapping;

/** The core's settings. Each is the variable {@code ESCLUSA_<GROUP>_<NAME>}, and docs/settings.md lists them. */
@ConfigMapping(prefix = "esclusa")
public interface Settings {
    QueueSettings queue();

    PollSettings poll();

    QuotaSettings quota();

    CapacitySettings capacity();

    FlowSettings flow();

    HoldSettings hold();

    ConsumptionSettings consumption();

    MaintenanceSettings maintenance();
}
